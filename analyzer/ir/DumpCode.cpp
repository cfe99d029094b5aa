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
        "declare", "assign", "evaluate", "call",   "if",    "loop",     "parallel-for",
        "block",   "exit",   "abort",    "region", "copy",  "fill",     "alloc",
        "free",    "map",    "sync",     "opaque", "input", "text-call"};
    static_assert(Names.size() == static_cast<size_t>(Stmt::Kind::TextCall) + 1);
    for (const Stmt &Each : Body) {
      Out.indent(2 * Depth);
      if (Each.Result >= 0)
        Out << local(Each.Result) << " = ";
      Out << Names[static_cast<size_t>(Each.Is)];
      if (Each.Number || Each.Is == Stmt::Kind::Declare)
        Out << " #" << Each.Number;
      if (Each.Mark || !Each.Text.empty())
        Out << " '" << (Each.Mark ? llvm::StringRef(Each.Mark->Id) : Each.Text) << "'";
      print(Each.Operands);
      Out << "\n";
      print(Each.Body, Depth + 1);
      if (!Each.Other.empty())
        Out.indent(2 * Depth) << (Each.Is == Stmt::Kind::If ? "else\n" : "before its test\n");
      print(Each.Other, Depth + 1);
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
    llvm::interleaveComma(Operands, Out, [&](const Value &Each) { print(Each); });
    Out << ")";
  }

  void print(const Value &Each) {
    switch (Each.Is) {
    case Value::Kind::Integer:
      Out << Each.Number;
      break;
    case Value::Kind::Real:
      Out << std::bit_cast<double>(Each.Number);
      break;
    case Value::Kind::Local:
      Out << local(Each.Number);
      break;
    case Value::Kind::Field:
    case Value::Kind::Slot:
      Out << "." << Each.Text << "@" << Each.Number;
      break;
    case Value::Kind::Decay:
      Out << "decay";
      break;
    case Value::Kind::Index:
      Out << "index";
      break;
    case Value::Kind::Load:
      Out << "load." << spelling(Each.Of);
      break;
    case Value::Kind::Operation:
    case Value::Kind::Derived:
      Out << (Each.Text.empty() ? spelling(Each.Operator) : Each.Text) << "." << spelling(Each.Of);
      break;
    default:
      Out << (Each.Is == Value::Kind::Unknown ? "unknown" : "") << "'" << Each.Text << "'";
    }
    print(Each.Operands);
  }

  const Function &Subject;
  llvm::raw_ostream &Out;
};

} // namespace

void dump(const Unit &Summary, llvm::raw_ostream &Out) {
  for (const Global &Each : Summary.Globals)
    Out << "global " << Each.Key << ", " << Each.Bytes << " bytes\n";
  for (const Function &Each : Summary.Functions) {
    Out << "function " << Each.QualifiedName << " '" << Each.Key << "'\n";
    CodePrinter(Each, Out).print(Each.Body, 1);
  }
}

} // namespace offload::ir
