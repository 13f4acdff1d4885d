//! What each identifier means, worked out once.

use bevel_ast::{Interner, Symbol, TypeId};
use bevel_builtins::{BasicType, Extension, ExtensionSet, Separate, Version};
use string_interner::Symbol as _;

use super::define::Definition;
use crate::lexer::keyword::{Keyword, Status};
use crate::lexer::{Packed, Spelling};
use crate::token::Token;

#[derive(Clone, Copy, Debug)]
pub(super) struct Word {
    name: Symbol,
    /// `None` for a reserved word, and where extensions decide.
    pub token: Option<Token>,
    pub definition: Option<Definition>,
    /// While a `#define` is read, its parameter of this name.
    pub parameter: Option<u16>,
    /// Zeros, if it came without this form.
    packed: Packed,
}

const RECENT_BITS: u32 = 10;

#[inline(always)]
fn slot([low, high]: Packed) -> usize {
    ((low ^ high).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - RECENT_BITS)) as usize
}

#[derive(Debug)]
pub(super) struct Vocabulary {
    pub version: Version,
    pub is_vulkan: bool,
    /// The extensions that have a macro.
    pub extensions: ExtensionSet,
    /// By the index of the symbol.
    words: Vec<Word>,
    /// By a hash of a short name, the word that had that hash last. It is only a guess, which
    /// saves asking the interner.
    recent: [u16; 1 << RECENT_BITS],
}

impl Vocabulary {
    pub fn with_capacity(names: usize) -> Self {
        Self {
            version: Version::Es100,
            is_vulkan: false,
            extensions: ExtensionSet::EMPTY,
            words: Vec::with_capacity(names),
            recent: [0; _],
        }
    }

    #[inline(always)]
    pub fn word(&mut self, name: Symbol) -> &mut Word {
        &mut self.words[name.to_usize()]
    }

    /// Every symbol comes from here, and so has its word.
    #[inline(always)]
    pub fn intern(&mut self, name: Spelling<'_>, names: &mut Interner) -> Symbol {
        self.find(name, names).name
    }

    /// The token, if the name is no macro and needs no check.
    #[inline(always)]
    pub fn plain_token(&mut self, name: Spelling<'_>, names: &mut Interner) -> Option<Token> {
        let word = self.find(name, names);
        word.token.filter(|_| word.definition.is_none())
    }

    #[inline(always)]
    fn find(&mut self, name: Spelling<'_>, names: &mut Interner) -> &Word {
        let Some(packed @ [low, high]) = name.packed else {
            return self.look_up(name.text(), 0, 0, names);
        };
        let guess = usize::from(self.recent[slot(packed)]);
        if self.words.get(guess).is_some_and(|it| it.packed[0] == low && it.packed[1] == high) {
            return &self.words[guess];
        }
        self.look_up(name.text(), low, high, names)
    }

    /// The halves of the packed name come apart, and so in registers.
    #[inline(never)]
    fn look_up(&mut self, text: &str, low: u64, high: u64, names: &mut Interner) -> &Word {
        let (name, packed) = (names.get_or_intern(text), [low, high]);
        let index = name.to_usize();
        self.recent[slot(packed)] = index as u16;
        if index == self.words.len() {
            let (token, definition) = self.meaning(name, text);
            self.words.push(Word { name, token, definition, parameter: None, packed });
        }
        &self.words[index]
    }

    #[inline(always)]
    fn meaning(&self, name: Symbol, text: &str) -> (Option<Token>, Option<Definition>) {
        if self.is_vulkan
            && let Some((token, definition)) = vulkan_meaning(name, text)
        {
            return (Some(token), definition);
        }
        let token = match Keyword::find(text) {
            None => Some(Token::Identifier(name)),
            Some(keyword) => match keyword.status(self.version) {
                Status::Keyword => keyword.token,
                Status::Free if keyword.extensions.is_empty() => Some(Token::Identifier(name)),
                Status::Free | Status::Reserved => None,
            },
        };
        let may_be_predefined = matches!(text.as_bytes(), [b'G', b'L', ..] | [b'_', b'_', ..]);
        (token, if may_be_predefined { self.predefined(text) } else { None })
    }

    fn predefined(&self, name: &str) -> Option<Definition> {
        Some(match name {
            "__LINE__" => Definition::Line,
            "__FILE__" => Definition::File,
            "__VERSION__" => Definition::Number(self.version.number()),
            "GL_ES" | "GL_FRAGMENT_PRECISION_HIGH" => Definition::Number(1),
            _ if self.extensions.contains(Extension::from_name(name)?) => Definition::Number(1),
            _ => return None,
        })
    }
}

#[inline(never)]
fn vulkan_meaning(name: Symbol, text: &str) -> Option<(Token, Option<Definition>)> {
    Some(match Separate::from_keyword(text) {
        Some(separate) => (Token::Type(TypeId::basic(BasicType::Separate(separate))), None),
        None if text == "VULKAN" => (Token::Identifier(name), Some(Definition::Number(100))),
        None => return None,
    })
}
