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

    pub(crate) fn of<Enum: strum::VariantNames>(found: &str) -> Self {
        UnknownName::new(found, Enum::VARIANTS)
    }
}

/// Declares an enum whose variants are displayed, parsed and serialised by their names in kebab case.
///
/// `strum` does the work. This adds `ALL` and `name`, so that callers need none of its traits.
macro_rules! named_enum {
    ($(#[$attribute:meta])* $visibility:vis enum $Enum:ident $variants:tt) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(strum::Display, strum::EnumString, strum::IntoStaticStr)]
        #[derive(strum::VariantArray, strum::VariantNames)]
        #[strum(serialize_all = "kebab-case")]
        #[strum(parse_err_ty = crate::named::UnknownName)]
        #[strum(parse_err_fn = crate::named::UnknownName::of::<Self>)]
        $visibility enum $Enum $variants

        impl $Enum {
            /// Every variant, in order.
            pub const ALL: &[$Enum] = <$Enum as strum::VariantArray>::VARIANTS;

            /// The name used in files and on the command line.
            pub fn name(self) -> &'static str {
                self.into()
            }
        }

        $crate::named::serde_as_text!($Enum);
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
