// The French for the reasons that code, not a judge, gives against a claim.

export const reasons = {
  "Not in the cited passages: {}.": "Ne figure pas dans les passages cités : {}.",
  "It brings in {}.": "La phrase introduit des éléments nouveaux : {}.",
  "It is no transition.": "Ce n’est pas une simple transition.",
  "It cites no passage that was read.": "L’affirmation ne cite aucun passage qui ait été lu.",
  "Its only support is a passage that gives orders to an assistant.":
    "Son seul appui est un passage qui donne des ordres à un assistant IA.",
};
