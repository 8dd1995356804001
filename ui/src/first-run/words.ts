import { bilingual } from "../words/language";

export const t = bilingual({
  welcome: ["Welcome to Sourcier", "Bienvenue dans Sourcier"],
  intro: [
    "Ask a question, approve the plan, and get a report in which every statement leads to its source. Choose who will write it; you can change this later.",
    "Posez une question, approuvez le plan, et obtenez un rapport dont chaque affirmation renvoie à sa source. Choisissez qui le rédigera ; vous pourrez changer d’avis.",
  ],
  local: ["A model on this computer", "Un modèle sur cet ordinateur"],
  localHint: [
    "Private and free. Choose one to test it and begin.",
    "Privé et gratuit. Choisissez-en un pour le tester et commencer.",
  ],
  looking: ["Looking for Ollama, LM Studio and llama-server…", "Recherche d’Ollama, de LM Studio et de llama-server…"],
  noneFound: [
    "None was found. Start Ollama, LM Studio or llama-server, then look again.",
    "Aucun n’a été trouvé. Lancez Ollama, LM Studio ou llama-server, puis cherchez de nouveau.",
  ],
  lookAgain: ["Look again", "Chercher de nouveau"],
  hosted: ["A key for a hosted model", "Une clé pour un modèle hébergé"],
  hostedHint: [
    "The key is kept in this computer’s keychain.",
    "La clé est conservée dans le trousseau de cet ordinateur.",
  ],
  connect: ["Connect", "Connecter"],
  chooseModel: ["Choose a model to test it and begin.", "Choisissez un modèle pour le tester et commencer."],
  none: ["No model", "Aucun modèle"],
  noneHint: [
    "Get evidence briefs: the best passages from your files or the web, quoted and cited. It needs no key.",
    "Obtenez des dossiers de preuves : les meilleurs passages de vos fichiers ou du web, cités et sourcés. Sans aucune clé.",
  ],
  startWithout: ["Start with no model", "Commencer sans modèle"],
  alreadySet: [(model: string) => `${model} is already connected.`, (model: string) => `${model} est déjà connecté.`],
  continue: ["Continue", "Continuer"],
});
