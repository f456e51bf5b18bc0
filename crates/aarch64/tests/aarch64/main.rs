mod lanes;
mod syntax;
mod tables;
