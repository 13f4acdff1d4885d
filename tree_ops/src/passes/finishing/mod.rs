//! What must see all the code that the other phases add, and where declarations stand.

pub mod cut_long_expressions;
pub mod declare_temporaries;
pub mod hoist_case_declarations;
pub mod list_entry_points;
pub mod replace_constant_divisions;
