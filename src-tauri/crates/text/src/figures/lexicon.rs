//! The words of figures. Case and accents do not matter, and all languages are read at once, because a sentence is
//! too short to tell its language for sure. Words that clash between languages are settled where they are read.

use std::sync::LazyLock;

use super::{Bound, Trend, Unit, tokens::Phrases};
use crate::months;

type Lexicon<T> = LazyLock<Phrases<T>>;

pub static SCALES: Lexicon<f64> = LazyLock::new(|| {
    Phrases::new([
        (12.0, "dozen, dutzend"),
        (1e2, "百, 백"),
        (
            1e3,
            "thousand, thousands, mille, milliers, tausend, mil, mila, duizend, tusen, tysięcy, tysiące, тысяч, \
            тысячи, тысяча, тисяч, χιλιάδες, ribu, nghìn, ألف, آلاف, हज़ार, हजार, พัน, 千, 천",
        ),
        (1e4, "万, 萬, 만, หมื่น"),
        (1e5, "lakh, lakhs, लाख, แสน"),
        (
            1e6,
            "million, millions, millionen, millón, millones, milhão, milhões, milione, milioni, miljoen, miljoner, \
            millioner, milion, miliony, miliona, milionów, milioane, milyon, миллион, миллиона, миллионов, мільйонів, \
            мільйона, εκατομμύρια, εκατομμυρίων, juta, triệu, مليون, ملايين, मिलियन, ล้าน",
        ),
        (1e7, "crore, crores, करोड़"),
        (1e8, "亿, 億, 억"),
        (
            1e9,
            "billion, billions, milliard, milliards, milliarde, milliarden, mil millones, miles de millones, \
            mil milhões, bilhão, bilhões, miliardo, miliardi, miljard, miljarder, milliarder, miliard, miliarda, \
            miliardy, miliardów, miliarde, milyar, miliar, миллиард, миллиарда, миллиардов, мільярдів, мільярда, \
            δισεκατομμύρια, tỷ, مليار, مليارات, अरब, बिलियन, 十亿, 十億",
        ),
        (
            1e12,
            "trillion, trillions, billionen, billón, billones, trilhão, trilhões, biljoen, trilyon, triliun, \
            триллион, триллиона, триллионов, تريليون, 兆, 조",
        ),
    ])
});

/// These may end in a full stop.
pub static SHORT_SCALES: Lexicon<f64> = LazyLock::new(|| {
    Phrases::new([
        (1e3, "tsd, tys, тыс"),
        (1e6, "mn, mln, mio, млн"),
        (1e9, "bn, bln, md, mds, mrd, mld, mia, млрд"),
        (1e12, "tn, trn, bio, трлн"),
    ])
});

/// Signs that stand before or after a number, and whether several currencies share them.
pub static SIGNS: Lexicon<(Unit, bool)> = LazyLock::new(|| {
    let own = [
        ("USD", "usd, US$, U.S.$, $US"),
        ("EUR", "eur, €"),
        ("GBP", "gbp, £"),
        ("JPY", "jpy"),
        ("CNY", "cny, rmb, CN¥, 人民币"),
        ("CHF", "chf"),
        ("INR", "inr, ₹, rs, rs."),
        ("CAD", "cad, C$, CA$"),
        ("AUD", "aud, A$, AU$"),
        ("NZD", "nzd, NZ$"),
        ("HKD", "hkd, HK$"),
        ("SGD", "sgd, S$"),
        ("BRL", "brl, R$"),
        ("KRW", "krw, ₩"),
        ("RUB", "₽"),
        ("SEK", "sek"),
        ("NOK", "nok"),
        ("DKK", "dkk"),
        ("PLN", "pln, zł"),
    ];
    let others = [
        ((Unit::Currency("USD"), true), "$"),
        ((Unit::Currency("JPY"), true), "¥"),
        ((Unit::Percent, false), "%, 百分之, yüzde, ร้อยละ"),
    ];
    Phrases::new(own.map(|(code, signs)| ((Unit::Currency(code), false), signs)).into_iter().chain(others))
});

/// Words that follow a number, and whether they leave the currency open.
pub static UNITS: Lexicon<(Unit, bool)> = LazyLock::new(|| {
    let own = [
        ("USD", "US dollars, US dollar, U.S. dollars, US-Dollar, dollars américains, 美元, 米ドル"),
        ("EUR", "euro, euros, евро, ευρώ, يورو, यूरो, ยูโร, 欧元, 歐元, ユーロ, 유로"),
        ("GBP", "pounds sterling, livres sterling, libras esterlinas, sterline, 英镑, ポンド"),
        ("JPY", "yen, yens, иен, 日元, 円"),
        ("CNY", "yuan, yuans, renminbi, юаней, 元, 人民元"),
        ("CHF", "Swiss francs, francs suisses, Franken, Schweizer Franken, 瑞士法郎"),
        ("INR", "rupees, roupies, Rupien, रुपये, 卢比"),
        ("CAD", "Canadian dollars, dollars canadiens, 加元"),
        ("AUD", "Australian dollars, dollars australiens, 澳元"),
        ("HKD", "Hong Kong dollars, dollars de Hong Kong, Hongkong-Dollar, 港元, 港币"),
        ("BRL", "reais"),
        ("KRW", "원, 韩元"),
        ("RUB", "roubles, rubles, Rubel, рублей, рубля, руб, 卢布"),
    ];
    let others = [
        (
            (Unit::Currency("USD"), true),
            "dollar, dollars, dólar, dólares, dollari, dolarów, dolari, доллар, доллара, \
            долларов, доларів, δολάρια, δολαρίων, دولار, डॉलर, ดอลลาร์, đô la, ドル, 달러",
        ),
        ((Unit::Currency("GBP"), true), "pound, pounds, livres, Pfund, libras, фунтов"),
        (
            (Unit::Percent, false),
            "percent, per cent, per-cent, pct, pc, pour cent, pourcent, Prozent, por ciento, \
            por cento, per cento, procent, la sută, persen, phần trăm, процент, процента, процентов, відсотків, \
            بالمئة, بالمائة, في المئة, في المائة, प्रतिशत, เปอร์เซ็นต์, パーセント, 퍼센트, 百分比",
        ),
        (
            (Unit::Points, false),
            "percentage point, percentage points, percentage-point, percent points, % points, \
            %-points, pp, ppt, p.p., point de pourcentage, points de pourcentage, Prozentpunkt, Prozentpunkte, \
            Prozentpunkten, punto porcentual, puntos porcentuales, pontos percentuais, punti percentuali, \
            procentpunt, процентных пункта, процентных пунктов, п.п., 个百分点, 個百分點, 百分点, %포인트",
        ),
    ];
    let measures = MEASURES.map(|(symbol, _, _, names)| ((Unit::Measure(symbol), false), names));
    let currencies = own.map(|(code, names)| ((Unit::Currency(code), false), names));
    Phrases::new(currencies.into_iter().chain(others).chain(measures))
});

/// A symbol, what it measures, its size and its names.
pub const MEASURES: [(&str, &str, f64, &str); 22] = [
    ("kW", "power", 1e3, "kw, kilowatt, kilowatts, 千瓦"),
    ("MW", "power", 1e6, "mw, megawatt, megawatts, 兆瓦"),
    ("GW", "power", 1e9, "gw, gigawatt, gigawatts, 吉瓦"),
    ("TW", "power", 1e12, "tw, terawatt, terawatts"),
    ("kWh", "energy", 1e3, "kwh, kilowatt-hours, kilowatt hours, kilowattheures, Kilowattstunden, 千瓦时"),
    ("MWh", "energy", 1e6, "mwh, megawatt-hours, megawatt hours, mégawattheures, Megawattstunden, 兆瓦时"),
    ("GWh", "energy", 1e9, "gwh, gigawatt-hours, gigawatt hours, gigawattheures, Gigawattstunden, 吉瓦时"),
    ("TWh", "energy", 1e12, "twh, terawatt-hours, terawatt hours, térawattheures, Terawattstunden, 太瓦时"),
    ("mm", "length", 1e-3, "mm, millimetres, millimeters, Millimeter, 毫米"),
    ("cm", "length", 1e-2, "cm, centimetres, centimeters, Zentimeter, 厘米"),
    ("m", "length", 1.0, "m, metre, metres, meter, meters, Metern, 米"),
    ("km", "length", 1e3, "km, kilometre, kilometres, kilometer, kilometers, Kilometern, 公里, 千米"),
    ("ft", "length", 0.3048, "ft, foot, feet, 英尺"),
    ("mi", "length", 1609.344, "mile, miles, Meilen, 英里"),
    ("mg", "mass", 1e-3, "mg, milligrams, 毫克"),
    ("kg", "mass", 1e3, "kg, kilogram, kilograms, kilogrammes, Kilogramm, 公斤, 千克"),
    ("t", "mass", 1e6, "ton, tons, tonne, tonnes, Tonnen, metric tons, 吨"),
    ("MB", "data", 1e6, "mb, megabytes"),
    ("GB", "data", 1e9, "gb, gigabytes"),
    ("TB", "data", 1e12, "tb, terabytes"),
    ("pt", "points", 1.0, "point, points, Punkte, Punkten, ポイント"),
    ("bp", "points", 0.01, "bp, bps, basis points, basis-point, points de base, Basispunkte, 个基点"),
];

/// The numbers that are one word or phrase, up to 99.
pub static CARDINALS: Lexicon<u32> = LazyLock::new(|| {
    let units = [
        "zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, \
            fifteen, sixteen, seventeen, eighteen, nineteen",
        "zéro, un, deux, trois, quatre, cinq, six, sept, huit, neuf, dix, onze, douze, treize, quatorze, quinze, \
            seize, dix-sept, dix-huit, dix-neuf",
        "null, ein, zwei, drei, vier, fünf, sechs, sieben, acht, neun, zehn, elf, zwölf, dreizehn, vierzehn, \
            fünfzehn, sechzehn, siebzehn, achtzehn, neunzehn",
    ];
    let tens = [
        "twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety",
        "vingt, trente, quarante, cinquante, soixante, septante, quatre-vingt, nonante",
        "zwanzig, dreißig, vierzig, fünfzig, sechzig, siebzig, achtzig, neunzig",
    ];
    let tens = numbered(2, &tens).into_iter().map(|(ten, word)| (ten * 10, word));
    let variants = [(1, "une, eins, eine, einer, einem, einen"), (80, "quatre-vingts")];
    Phrases::new(numbered(0, &units).into_iter().chain(tens).chain(variants))
});

/// From two, in languages whose number words are too often other words elsewhere to be read in every text.
pub fn local_cardinals(language: &str) -> &'static str {
    match language {
        "es" => "dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince",
        "pt" => "dois tres quatro cinco seis sete oito nove dez onze doze treze catorze quinze",
        "it" => "due tre quattro cinque sei sette otto nove dieci undici dodici",
        "nl" => "twee drie vier vijf zes zeven acht negen tien elf twaalf",
        "ru" => "два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать",
        _ => "",
    }
}

pub static ORDINALS: Lexicon<u32> = LazyLock::new(|| {
    let whole = [
        "first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh, twelfth, thirteenth, \
            fourteenth, fifteenth, sixteenth, seventeenth, eighteenth, nineteenth, twentieth",
        "premier, deuxième, troisième, quatrième, cinquième, sixième, septième, huitième, neuvième, dixième, \
            onzième, douzième, treizième, quatorzième, quinzième, seizième, dix-septième, dix-huitième, \
            dix-neuvième, vingtième",
        "première, seconde",
    ];
    let stems = ["erst, zweit, dritt, viert, fünft, sechst, siebt, acht, neunt, zehnt, elft, zwölft"];
    let german = numbered(1, &stems).into_iter().map(|(n, stem)| (n, format!("{stem}e, {stem}en, {stem}er, {stem}es")));
    Phrases::new(numbered(1, &whole).into_iter().map(|(n, word)| (n, word.to_owned())).chain(german))
});

/// As percentages.
pub static FRACTIONS: Lexicon<f64> = LazyLock::new(|| {
    Phrases::new([
        (50.0, "half, one half, one-half, moitié, Hälfte, 一半"),
        (100.0 / 3.0, "a third, one third, one-third, un tiers, ein Drittel, 三分之一"),
        (200.0 / 3.0, "two thirds, two-thirds, deux tiers, zwei Drittel, 三分之二"),
        (25.0, "a quarter, one quarter, one-quarter, un quart, ein Viertel, 四分之一"),
        (75.0, "three quarters, three-quarters, trois quarts, drei Viertel, 四分之三"),
        (20.0, "a fifth, one fifth, one-fifth, ein Fünftel, 五分之一"),
    ])
});

pub static MONTHS: Lexicon<u32> = LazyLock::new(|| Phrases::new(months::full_names()));

pub static SHORT_MONTHS: Lexicon<u32> = LazyLock::new(|| Phrases::new(months::short_names()));

pub static CENTURY: Lexicon<()> = LazyLock::new(|| {
    Phrases::new([(
        (),
        "century, centuries, siècle, siècles, Jahrhundert, Jahrhunderts, Jh, secolo, eeuw, век, века, \
        веке, wieku, 世纪, 世紀, 세기",
    )])
});

/// How many of them a year has.
pub static PARTS_OF_YEAR: Lexicon<u32> = LazyLock::new(|| {
    Phrases::new([
        (4, "quarter, quarters, fiscal quarter, trimestre, Quartal, Quartals, 季度"),
        (2, "half, semestre, Halbjahr, Halbjahres, Jahreshälfte"),
    ])
});

/// The hours to add.
pub static MERIDIEMS: Lexicon<u32> = LazyLock::new(|| Phrases::new([(0, "am, a.m"), (12, "pm, p.m")]));

pub static BOUNDS: Lexicon<Bound> = LazyLock::new(|| {
    Phrases::new([
        (
            Bound::About,
            "about, around, approximately, approx., roughly, some, circa, ca., estimated, close to, ~, ≈, \
            environ, quelque, autour de, etwa, rund, ungefähr, zirka, unos, unas, alrededor de, aproximadamente, \
            cerca de, ongeveer, około, около, примерно, yaklaşık, حوالي, लगभग, 约, 約, 大概, 약",
        ),
        (
            Bound::Over,
            "over, more than, above, at least, exceeding, exceeded, exceeds, upwards of, >, plus de, \
            au moins, über, mehr als, mindestens, más de, mais de, più di, oltre, meer dan, ponad, более, свыше, \
            no less than, not less than, no fewer than, pas moins de, nicht weniger als, 超过, 超, 逾, 至少, 不少于",
        ),
        (
            Bound::Under,
            "nearly, almost, under, less than, fewer than, below, up to, no more than, <, près de, \
            presque, moins de, fast, knapp, beinahe, weniger als, casi, quase, quasi, bijna, prawie, почти, \
            not more than, not exceeding, at most, pas plus de, nicht mehr als, 近, 不到, 不足, 少于, 不超过",
        ),
    ])
});

pub static TRENDS: Lexicon<Trend> = LazyLock::new(|| {
    Phrases::new([
        (
            Trend::Fall,
            "fell, fall, falls, fallen, falling, drop, drops, dropped, dropping, decline, declines, \
            declined, declining, decrease, decreases, decreased, decreasing, down, lower, less, fewer, loss, losses, \
            lost, deficit, shrank, shrunk, shrink, shrinking, contracted, contraction, cut, reduced, reduction, slid, \
            slipped, dipped, plunged, slumped, tumbled, below zero, baisse, baissé, recul, reculé, chute, chuté, \
            diminué, diminution, perte, perdu, sank, sanken, gesunken, fiel, fielen, gefallen, Rückgang, zurück, \
            schrumpfte, Verlust, weniger, cayó, caída, bajó, disminuyó, caiu, queda, calo, daalde, spadek, снизился, \
            снизилась, снижение, упал, 下降, 下跌, 下滑, 减少, 降低, 萎缩, 亏损, 減少, 감소",
        ),
        (
            Trend::Rise,
            "rose, rise, rises, risen, rising, grew, grow, grows, grown, growing, increase, increases, \
            increased, increasing, up, higher, gain, gained, climbed, jumped, surged, hausse, augmenté, augmentation, \
            progressé, stieg, stiegen, gestiegen, Anstieg, wuchs, aumentó, aumento, creció, вырос, выросла, 增长, \
            上升, 上涨, 增加, 増加, 증가",
        ),
    ])
});

/// The items of each list, counted from `first`.
fn numbered(first: u32, lists: &[&'static str]) -> Vec<(u32, &'static str)> {
    lists.iter().flat_map(|&list| (first..).zip(list.split(','))).collect()
}
