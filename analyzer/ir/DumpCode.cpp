#include "analyzer/ir/Dump.h"

#include <array>
#include <bit>

namespace offload::ir {
namespace {

class CodePrinter {
public:
  CodePrinter(const Function &Subject, llvm::raw_ostream &Out) : Subject(Subject), Out(Out) {}

  void print(const Stmts &Body, unsigned Depth) {
    static constexpr std::array Names = {
        "declare",      "assign", "evaluate", "call",   "if",     "loop",
        "parallel-for", "block",  "exit",     "abort",  "region", "copy",
        "fill",         "alloc",  "free",     "map",    "sync",   "new-queue",
        "enqueue",      "wait",   "prefetch", "opaque", "input",  "text-call"};
    static_assert(Names.size() == static_cast<size_t>(StmtKind::TextCall) + 1);
    for (const Stmt &Statement : Body) {
      Out.indent(2 * Depth);
      if (Statement.Result >= 0)
        Out << local(Statement.Result) << " = ";
      Out << Names[static_cast<size_t>(Statement.Kind)];
      if (Statement.Number || Statement.Kind == StmtKind::Declare)
        Out << " #" << Statement.Number;
      if (Statement.Mark || !Statement.Text.empty())
        Out << " '" << (Statement.Mark ? llvm::StringRef(Statement.Mark->Id) : Statement.Text)
            << "'";
      print(Statement.Operands);
      Out << "\n";
      print(Statement.Body, Depth + 1);
      if (!Statement.Other.empty())
        Out.indent(2 * Depth) << (Statement.Kind == StmtKind::Loop ? "before its test\n"
                                                                   : "else\n");
      print(Statement.Other, Depth + 1);
    }
  }

private:
  std::string local(int64_t Index) const {
    return Subject.Locals[Index].Name.str() + "%" + std::to_string(Index);
  }

  void print(const std::vector<Value> &Operands) {
    if (Operands.empty())
      return;
    Out << "(";
    llvm::interleaveComma(Operands, Out, [&](const Value &Value) { print(Value); });
    Out << ")";
  }

  void print(const Value &Value) {
    switch (Value.Kind) {
    case ValueKind::Integer:
      Out << Value.Number;
      break;
    case ValueKind::Real:
      Out << std::bit_cast<double>(Value.Number);
      break;
    case ValueKind::Local:
      Out << local(Value.Number);
      break;
    case ValueKind::Field:
    case ValueKind::Slot:
      Out << "." << Value.Text << "@" << Value.Number;
      break;
    case ValueKind::Decay:
      Out << "decay";
      break;
    case ValueKind::Index:
      Out << "index";
      break;
    case ValueKind::Load:
      Out << "load." << spelling(Value.Ty);
      break;
    case ValueKind::Operation:
    case ValueKind::Derived:
      Out << (Value.Text.empty() ? spelling(Value.Operator) : Value.Text) << "."
          << spelling(Value.Ty);
      break;
    default:
      Out << (Value.Kind == ValueKind::Unknown ? "unknown" : "") << "'" << Value.Text << "'";
    }
    print(Value.Operands);
  }

  const Function &Subject;
  llvm::raw_ostream &Out;
};

} // namespace

void dump(const Unit &Summary, llvm::raw_ostream &Out) {
  for (const Global &Global : Summary.Globals)
    Out << "global " << Global.Key << ", " << Global.Bytes << " bytes\n";
  for (const Function &Function : Summary.Functions) {
    Out << "function " << Function.QualifiedName << " '" << Function.Key << "'\n";
    CodePrinter(Function, Out).print(Function.Body, 1);
  }
}

} // namespace offload::ir
