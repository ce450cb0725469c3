//! The first page of the help, with the commands grouped by what a person wants.

use std::fmt::Write;

use clap::Command;
use clap::builder::StyledStr;

struct Group {
    heading: &'static str,
    commands: &'static [&'static str],
}

const GROUPS: [Group; 5] = [
    Group { heading: "Make and check the tables", commands: &["solve", "verify", "stats", "tables", "plan"] },
    Group { heading: "Ask and play", commands: &["query", "analyse", "play", "serve"] },
    Group { heading: "Teach", commands: &["openings", "puzzles"] },
    Group { heading: "Work with other programs", commands: &["export", "engine", "match", "perft"] },
    Group { heading: "Set up", commands: &["completions"] },
];

/// clap lists all commands under one heading, so this writes its own list into the page's template.
pub fn with_groups(program: Command) -> Command {
    let heading_style = *program.get_styles().get_header();
    let name_style = *program.get_styles().get_literal();
    let width = program.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or(0);

    let mut template = StyledStr::from("{about-with-newline}\n{usage-heading} {usage}\n");
    // Writing to a string cannot fail.
    for Group { heading, commands } in GROUPS {
        let _ = writeln!(template, "\n{heading_style}{heading}:{heading_style:#}");
        for name in commands {
            let about =
                program.find_subcommand(name).and_then(Command::get_about).cloned().unwrap_or_default();
            let _ = writeln!(template, "  {name_style}{name:width$}{name_style:#}  {about}");
        }
    }
    let _ = write!(
        template,
        "\n{heading_style}Options of every command:{heading_style:#}\n{{options}}{{after-help}}"
    );
    program.help_template(template)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_in_one_group() {
        let program = crate::cli::command_line();
        let mut all: Vec<&str> = program.get_subcommands().map(Command::get_name).collect();
        let mut grouped: Vec<&str> = GROUPS.iter().flat_map(|group| group.commands).copied().collect();
        all.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(grouped, all);
    }
}
