//! Enums whose variants have a name in files and on the command line.

use std::fmt;

/// A name that no variant has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    found: String,
    names: Vec<&'static str>,
}

impl UnknownName {
    pub(crate) fn new(found: &str, names: impl IntoIterator<Item = &'static str>) -> Self {
        UnknownName { found: found.to_owned(), names: names.into_iter().collect() }
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "'{}' is not one of {}", self.found, self.names.join(", "))
    }
}

impl std::error::Error for UnknownName {}

/// Declares a public enum whose variants are displayed, parsed and serialised by their names in kebab case.
///
/// `strum` derives the names. This adds `ALL` and `name`, so that callers need none of its traits.
macro_rules! named_enum {
    (
        $(#[$attribute:meta])*
        pub enum $Enum:ident {
            $($(#[$variant_attribute:meta])* $Variant:ident $(= $number:literal)?,)*
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(strum_macros::Display, strum_macros::IntoStaticStr)]
        #[strum(serialize_all = "kebab-case")]
        pub enum $Enum {
            $($(#[$variant_attribute])* $Variant $(= $number)?,)*
        }

        impl $Enum {
            /// Every variant, in order.
            pub const ALL: &[$Enum] = &[$($Enum::$Variant),*];

            /// The name used in files and on the command line.
            pub fn name(self) -> &'static str {
                self.into()
            }
        }

        impl std::str::FromStr for $Enum {
            type Err = $crate::support::named::UnknownName;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let variants = Self::ALL.iter().copied();
                let found = variants.clone().find(|variant| variant.name() == text);
                found.ok_or_else(|| Self::Err::new(text, variants.map(Self::name)))
            }
        }

        $crate::support::named::serde_as_text!($Enum);
    };
}

/// Serialises a type by its `Display`, and deserialises it by its `FromStr`.
macro_rules! serde_as_text {
    ($Type:ty) => {
        #[cfg(feature = "serde")]
        impl serde::Serialize for $Type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $Type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

pub(crate) use {named_enum, serde_as_text};
