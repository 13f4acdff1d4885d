//! Generated programs as GLSL.

use std::fmt::{self, Display, Formatter, Write};

use super::tree::{
    Direction, Expr, FIELDS, Function, Kind, Loop, LoopForm, Operator, Program, Selector, Stmt,
    Type,
};

/// A fragment shader that runs `program`, and is green if the globals end up as `expected`.
/// Otherwise red is the number of the last global that is wrong, counting from 1, over 255.
pub fn self_checking_shader(program: &Program, expected: &[Vec<i32>]) -> String {
    let fields = FIELDS.map(|(name, ty)| format!("{ty} {name};")).join(" ");
    let mut text = format!(
        "#version 300 es\nprecision highp float;\nprecision highp int;\nuniform float zero;\n\
         out vec4 color;\nstruct Record {{ {fields} }};\n"
    );
    for (global, value) in &program.globals {
        _ = writeln!(text, "{} {} = {};", global.ty, global.name, literal(global.ty, value));
    }
    for (number, function) in program.functions.iter().enumerate() {
        text += &definition(number, function);
    }
    _ = writeln!(text, "void main() {{\n    f{}();", program.functions.len() - 1);
    text += "    float wrong = zero;\n";
    for (number, ((global, _), value)) in (1..).zip(program.globals.iter().zip(expected)) {
        let value = literal(global.ty, value);
        _ = writeln!(text, "    if ({} != {value}) wrong = {number}.0;", global.name);
    }
    text + "    color = vec4(wrong / 255.0, wrong == 0.0, 0.0, 1.0);\n}\n"
}

fn definition(number: usize, function: &Function) -> String {
    let parameters = function.parameters.iter().map(|(direction, parameter)| {
        let qualifier = match direction {
            Direction::In => "",
            Direction::InOut => "inout ",
            Direction::Out => "out ",
        };
        format!("{qualifier}{} {}", parameter.ty, parameter.name)
    });
    let result = function.result.map_or("void".into(), |ty| ty.to_string());
    format!("{result} f{number}({}) {}\n", list(parameters), block(&function.body))
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn indented(statements: &[Stmt]) -> String {
    let text: Vec<_> = statements.iter().map(Stmt::to_string).collect();
    text.iter().flat_map(|text| text.lines()).flat_map(|line| ["    ", line, "\n"]).collect()
}

fn block(statements: &[Stmt]) -> String {
    format!("{{\n{}}}", indented(statements))
}

fn literal(ty: Type, mut value: &[i32]) -> String {
    match ty {
        Type::Int | Type::Bit => value[0].to_string(),
        Type::Bool => (value[0] != 0).to_string(),
        Type::Float => format!("{}.0", value[0]),
        _ => {
            let parts = ty.parts().into_iter().map(|part| {
                let own;
                (own, value) = value.split_at(part.size());
                literal(part, own)
            });
            format!("{ty}({})", list(parts))
        }
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Int | Self::Bit => "int",
            Self::Bool => "bool",
            Self::Float => "float",
            Self::Ivec2 => "ivec2",
            Self::Ivec4 => "ivec4",
            Self::Vec2 => "vec2",
            Self::Mat2 => "mat2",
            Self::IntArray => "int[2]",
            Self::Ivec2Array => "ivec2[2]",
            Self::Record => "Record",
            Self::RecordArray => "Record[2]",
        })
    }
}

impl Display for Operator {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::BitAnd => "&",
            Self::BitXor => "^",
            Self::Min => "min",
            Self::Max => "max",
            Self::Less => "<",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::And => "&&",
            Self::Or => "||",
            Self::Xor => "^^",
        })
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match &*self.kind {
            Kind::Literal(value) => f.write_str(&literal(self.ty, value)),
            Kind::Variable(variable) => f.write_str(&variable.name),
            Kind::Select(base, Selector::Index(index)) => write!(f, "{base}[{index}]"),
            Kind::Select(base, Selector::Field(field)) => write!(f, "{base}.{}", FIELDS[*field].0),
            Kind::Select(base, Selector::Swizzle(components)) => {
                let letters: String = components.iter().map(|&at| &"xyzw"[at..=at]).collect();
                write!(f, "{base}.{letters}")
            }
            Kind::Negate(operand) if self.ty == Type::Bool => write!(f, "(!{operand})"),
            Kind::Negate(operand) => write!(f, "(- {operand})"),
            Kind::Binary(op @ (Operator::Min | Operator::Max), a, b) => write!(f, "{op}({a}, {b})"),
            Kind::Binary(op, a, b) => write!(f, "({a} {op} {b})"),
            Kind::Assign(None, target, value) => write!(f, "({target} = {value})"),
            Kind::Assign(Some(op), target, value) => write!(f, "({target} {op}= {value})"),
            Kind::Step { target, by, is_postfix } => {
                let op = if *by > 0 { "++" } else { "--" };
                if *is_postfix { write!(f, "({target}{op})") } else { write!(f, "({op}{target})") }
            }
            Kind::Conditional(condition, a, b) => write!(f, "({condition} ? {a} : {b})"),
            Kind::Sequence(first, second) => write!(f, "({first}, {second})"),
            Kind::Construct(arguments) => write!(f, "{}({})", self.ty, list(arguments)),
            Kind::Call(function, arguments) => write!(f, "f{function}({})", list(arguments)),
            Kind::Length(array) => write!(f, "{array}.length()"),
            Kind::Split(number, whole) => write!(f, "modf({number}, {whole})"),
        }
    }
}

impl Display for Stmt {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Expr(expr) => write!(f, "{expr};"),
            Self::Declare(new, value) => write!(f, "{} {} = {value};", new.ty, new.name),
            Self::Block(body) => f.write_str(&block(body)),
            Self::If(condition, then, otherwise) => {
                write!(f, "if ({condition}) {}", block(then))?;
                match otherwise.as_slice() {
                    [] => Ok(()),
                    [chained @ Self::If(..)] => write!(f, " else {chained}"),
                    _ => write!(f, " else {}", block(otherwise)),
                }
            }
            Self::Loop(repeated) => repeated.fmt(f),
            Self::Switch(selector, arms) => {
                writeln!(f, "switch ({selector}) {{")?;
                for (case, body) in arms {
                    let label = case.map_or("default".into(), |case| format!("case {case}"));
                    write!(f, "{label}:\n{}", indented(body))?;
                }
                f.write_str("}")
            }
            Self::Break => f.write_str("break;"),
            Self::Continue => f.write_str("continue;"),
            Self::Return(None) => f.write_str("return;"),
            Self::Return(Some(result)) => write!(f, "return {result};"),
        }
    }
}

impl Display for Loop {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self { form, counter, limit, condition, body } = self;
        let (start, body) = (format!("int {} = 0;", counter.name), block(body));
        let test = format!("{}++ < {limit} && {condition}", counter.name);
        match form {
            LoopForm::For { step } => write!(f, "for ({start} {test}; {step}) {body}"),
            LoopForm::While => write!(f, "{start}\nwhile ({test}) {body}"),
            LoopForm::DoWhile => write!(f, "{start}\ndo {body} while ({test});"),
        }
    }
}
