//! Colours for a terminal.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colours {
    On,
    Off,
}

#[derive(Clone, Copy)]
pub enum Paint {
    Alarm,
}

impl From<bool> for Colours {
    fn from(are_on: bool) -> Colours {
        if are_on { Colours::On } else { Colours::Off }
    }
}

impl Colours {
    pub fn apply(self, paint: Option<Paint>, text: &str) -> String {
        let code = match paint.filter(|_| self == Colours::On) {
            None => return text.to_owned(),
            Some(Paint::Alarm) => "1;31",
        };
        format!("\x1b[{code}m{text}\x1b[0m")
    }
}
