//! Tests of the library and the `trilha` binary as users meet them: one module a topic.
//! They share one executable, since each takes seconds to link.

mod query;
mod ranking;
mod support;
