//! Chooses between the rules that a record was read under and those of the site that it came from.
//!
//! A site's limit and full-board rule never make a move illegal, so the game can be judged under
//! either. The site's are the true ones, but each set of rules has its own tables.

use serde::Serialize;

use super::Warning;
use crate::error::{Error, Result};
use crate::game::{Game, RuleOption};
use crate::notation::{Record, Site};
use crate::probe::{Tablebase, Tablebases};

/// How a site's rules differ from those that a record was read under.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SiteDifferences {
    pub site: Site,
    pub differences: Vec<Difference>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Difference {
    #[serde(serialize_with = "option_name")]
    pub option: RuleOption,
    /// The option's value on the site.
    pub site: String,
    /// Its value otherwise.
    pub judged: String,
}

/// How much of a game some tables answer.
struct Coverage {
    /// The positions before the first that has its table.
    unknown: usize,
    /// Whether any position that needs a table has it.
    is_useful: bool,
    /// The command that solves the first missing table.
    command: Option<String>,
}

/// Puts a record's game under its site's rules, unless their tables answer less of it than the others do.
pub fn under_own_rules(tablebases: &Tablebases, record: &mut Record) -> Result<Option<Warning>> {
    let Some(site) = record.site.take() else { return Ok(None) };
    let read_under = record.game.position().rules();
    let site_rules = site.changes.applied_to(read_under);
    let difference = |&option: &RuleOption| Difference {
        option,
        site: option.value(site_rules),
        judged: option.value(read_under),
    };
    let site = SiteDifferences {
        site: site.site,
        differences: site.changes.given().iter().map(difference).collect(),
    };

    let on_the_site = record.clone().under(site_rules)?;
    let own = coverage(&*tablebases.get(site_rules)?, &on_the_site.game)?;
    let other = coverage(&*tablebases.get(read_under)?, &record.game)?;
    match own.command {
        Some(command) if own.unknown > other.unknown => {
            Ok(Some(Warning::SiteRulesUnsolved { site, command }))
        }
        _ => {
            *record = on_the_site;
            Ok((own.unknown > 0 && !own.is_useful).then_some(Warning::SiteRulesUsed(site)))
        }
    }
}

/// A table is solved only after those that it leads to, so the rest of the game has its tables too.
fn coverage(tablebase: &Tablebase, game: &Game) -> Result<Coverage> {
    let mut coverage = Coverage { unknown: 0, is_useful: false, command: None };
    let positions = game.positions().iter().map(|position| position.without_clock());
    for position in positions.filter(|position| position.ending().is_none()) {
        match tablebase.value(&position) {
            Err(Error::Missing(missing)) => {
                coverage.unknown += 1;
                coverage.command.get_or_insert_with(|| missing.command());
            }
            known => return known.map(|_| Coverage { is_useful: true, ..coverage }),
        }
    }
    Ok(coverage)
}

fn option_name<S: serde::Serializer>(option: &RuleOption, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(option.name())
}
