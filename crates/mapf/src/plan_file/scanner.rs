//! The tokens of the line-based plan formats.

/// A cursor over one line. It skips whitespace before each token, and passes only ASCII.
pub(super) struct Scanner<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    /// The text that is not consumed yet.
    pub(super) fn remainder(&self) -> &'a str {
        &self.text[self.offset..]
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.offset == self.text.len()
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.offset).copied()
    }

    fn skip_while(&mut self, predicate: impl Fn(u8) -> bool) {
        while self.peek().is_some_and(&predicate) {
            self.offset += 1;
        }
    }

    /// Advances past `symbol` if it is the next token.
    pub(super) fn consume(&mut self, symbol: u8) -> bool {
        if self.peek() != Some(symbol) {
            self.skip_while(|byte| byte.is_ascii_whitespace());
        }
        let is_match = self.peek() == Some(symbol);
        self.offset += usize::from(is_match);
        is_match
    }

    pub(super) fn read_number(&mut self) -> Option<usize> {
        self.skip_while(|byte| byte.is_ascii_whitespace());
        let (start, mut number) = (self.offset, 0_usize);
        while let Some(digit @ b'0'..=b'9') = self.peek() {
            number = number.checked_mul(10)?.checked_add(usize::from(digit - b'0'))?;
            self.offset += 1;
        }
        (self.offset > start).then_some(number)
    }

    /// Reads `(first,second)`, and skips an orientation as in `(1,2,X_PLUS)`. Consumes nothing on
    /// failure.
    pub(super) fn read_pair(&mut self) -> Option<[u16; 2]> {
        let start = self.offset;
        let pair = self.scan_pair();
        if pair.is_none() {
            self.offset = start;
        }
        pair
    }

    fn scan_pair(&mut self) -> Option<[u16; 2]> {
        self.consume(b'(').then_some(())?;
        let first = self.read_number()?.try_into().ok()?;
        self.consume(b',').then_some(())?;
        let second = self.read_number()?.try_into().ok()?;
        if self.consume(b')') {
            return Some([first, second]);
        }
        self.consume(b',');
        self.skip_while(|byte| matches!(byte, b'A'..=b'Z' | b'_' | b' '));
        self.consume(b')').then_some([first, second])
    }
}
