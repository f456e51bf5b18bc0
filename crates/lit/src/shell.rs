//! Splits a RUN command into pipelines, as lit's shell would. Nothing is expanded or run.

/// One program of a pipeline, with its redirections taken out of the arguments.
#[derive(Debug, Default)]
pub(crate) struct Stage {
    pub words: Vec<String>,
    pub stdin: Option<String>,
    pub stdout: Option<String>,
}

enum Token {
    Word(String),
    Pipe,
    EndOfPipeline,
    Stdin,
    Stdout,
    Stderr,
}

pub(crate) fn pipelines(command: &str) -> Vec<Vec<Stage>> {
    let mut pipelines = Vec::new();
    let mut stages = Vec::new();
    let mut stage = Stage::default();
    let mut tokens = tokens(command).into_iter().chain([Token::EndOfPipeline]).peekable();
    while let Some(token) = tokens.next() {
        let mut file = || match tokens.next_if(|next| matches!(next, Token::Word(_))) {
            Some(Token::Word(file)) => Some(file),
            _ => None,
        };
        match token {
            Token::Word(word) => stage.words.push(word),
            Token::Stdin => stage.stdin = file(),
            Token::Stdout => stage.stdout = file(),
            Token::Stderr => drop(file()),
            Token::Pipe => stages.push(std::mem::take(&mut stage)),
            Token::EndOfPipeline => {
                stages.push(std::mem::take(&mut stage));
                pipelines.push(std::mem::take(&mut stages));
            }
        }
    }
    pipelines
}

fn tokens(command: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut word: Option<String> = None;
    let mut chars = command.chars().peekable();
    while let Some(c) = chars.next() {
        let operator = match c {
            '\'' | '"' => {
                word.get_or_insert_default().extend(chars.by_ref().take_while(|&inner| inner != c));
                continue;
            }
            '\\' => {
                word.get_or_insert_default().extend(chars.next());
                continue;
            }
            '|' | '&' if chars.next_if_eq(&c).is_some() => Some(Token::EndOfPipeline),
            '|' => Some(Token::Pipe),
            ';' => Some(Token::EndOfPipeline),
            '<' => Some(Token::Stdin),
            '>' => {
                chars.next_if(|&next| next == '>' || next == '&');
                let stream = word.take_if(|word| matches!(word.as_str(), "1" | "2" | "&"));
                Some(if stream.as_deref() == Some("2") { Token::Stderr } else { Token::Stdout })
            }
            _ if c.is_whitespace() => None,
            _ => {
                word.get_or_insert_default().push(c);
                continue;
            }
        };
        tokens.extend(word.take().map(Token::Word));
        tokens.extend(operator);
    }
    tokens.extend(word.map(Token::Word));
    tokens
}
