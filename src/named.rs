//! Enums whose variants have a name in files and on the command line.

/// A name that no variant has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{found}' is not one of {}", names.join(", "))]
pub struct UnknownName {
    found: String,
    names: &'static [&'static str],
}

impl UnknownName {
    pub(crate) fn new(found: &str, names: &'static [&'static str]) -> Self {
        UnknownName { found: found.to_owned(), names }
    }
}

/// Declares an enum with `ALL`, `name`, `Display` and `FromStr`.
macro_rules! named_enum {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $Enum:ident {
            $($(#[$variant_attribute:meta])* $Variant:ident = $name:literal,)*
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility enum $Enum {
            $($(#[$variant_attribute])* $Variant,)*
        }

        impl $Enum {
            /// Every variant, in order.
            pub const ALL: &[$Enum] = &[$($Enum::$Variant),*];

            /// The name used in files and on the command line.
            pub fn name(self) -> &'static str {
                match self {
                    $($Enum::$Variant => $name,)*
                }
            }
        }

        impl std::fmt::Display for $Enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $Enum {
            type Err = $crate::named::UnknownName;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let variant = Self::ALL.iter().find(|variant| variant.name() == text);
                variant.copied().ok_or_else(|| Self::Err::new(text, &[$($name),*]))
            }
        }
    };
}

pub(crate) use named_enum;
