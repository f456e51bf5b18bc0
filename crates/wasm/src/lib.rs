//! lanestep-core for JavaScript.
