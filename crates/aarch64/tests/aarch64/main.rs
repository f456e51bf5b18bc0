mod syntax;
mod tables;
