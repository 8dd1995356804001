//! The names of the months. In running text only those that no ordinary word is taken for count. Between a day and a
//! year, any does.

use std::{collections::HashMap, sync::LazyLock};

use chrono::{Locale, NaiveDate};

use crate::fold;

const IN_RUNNING_TEXT: &str = "en_US fr_FR de_DE de_AT es_ES pt_BR it_IT nl_NL pl_PL ru_RU uk_UA tr_TR sv_SE da_DK \
    cs_CZ ro_RO el_GR id_ID ar_EG ar_SY hi_IN th_TH vi_VN";
const IN_WHOLE_DATES: &str = "nb_NO fi_FI sk_SK hu_HU bg_BG ms_MY he_IL bn_BD ta_IN sr_RS sl_SI et_EE lt_LT lv_LV \
    sq_AL sw_KE";

/// The locales give only the form that follows a day.
const OTHER_CASES: [&str; 3] = [
    "январь, февраль, март, апрель, май, июнь, июль, август, сентябрь, октябрь, ноябрь, декабрь",
    "январе, феврале, марте, апреле, мае, июне, июле, августе, сентябре, октябре, ноябре, декабре",
    "styczniu, lutym, marcu, kwietniu, maju, czerwcu, lipcu, sierpniu, wrześniu, październiku, listopadzie, grudniu",
];
const ABBREVIATIONS: [&str; 2] =
    ["jan, feb, mar, apr, , jun, jul, aug, sep, oct, nov, dec", "janv, févr, mrz, avr, , , juil, , sept, okt, , dez"];

/// The month that a word of a whole date names. Where two languages disagree, the earlier one wins.
pub fn month_named(word: &str) -> Option<u32> {
    static MONTHS: LazyLock<HashMap<String, u32>> = LazyLock::new(|| {
        let locales = IN_RUNNING_TEXT.split(' ').chain(IN_WHOLE_DATES.split(' '));
        let names = locales.flat_map(|locale| of_locale(locale, "%B").chain(of_locale(locale, "%b")));
        let mut months = HashMap::new();
        for (month, name) in short_names().chain(names).chain(listed(&OTHER_CASES)) {
            months.entry(fold(&name).trim_matches([' ', '.']).to_owned()).or_insert(month);
        }
        months
    });
    MONTHS.get(&fold(word)).copied()
}

pub(crate) fn full_names() -> impl Iterator<Item = (u32, String)> {
    let mut names: Vec<_> = IN_RUNNING_TEXT.split(' ').flat_map(|locale| of_locale(locale, "%B")).collect();
    names.sort_by_key(|&(month, _)| month);
    names.into_iter().chain(listed(&OTHER_CASES))
}

pub(crate) fn short_names() -> impl Iterator<Item = (u32, String)> {
    listed(&ABBREVIATIONS)
}

fn of_locale(name: &str, form: &'static str) -> impl Iterator<Item = (u32, String)> {
    let locale = Locale::try_from(name).ok();
    (1..=12).filter_map(move |month| {
        Some((month, NaiveDate::from_ymd_opt(2000, month, 1)?.format_localized(form, locale?).to_string()))
    })
}

fn listed(lists: &'static [&'static str]) -> impl Iterator<Item = (u32, String)> {
    let names = lists.iter().flat_map(|list| (1..).zip(list.split(',').map(str::trim)));
    names.filter(|(_, name)| !name.is_empty()).map(|(month, name)| (month, name.to_owned()))
}
