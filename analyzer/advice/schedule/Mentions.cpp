#include "analyzer/advice/schedule/Mentions.h"

#include "analyzer/ir/Build.h"

namespace offload::advice::plan {

Mentions::Mentions(residency::placement::StatementId Nest)
    : Fn(*Nest.Fn), First(Nest.Index), Named(Nest->Next - First) {
  ir::forEachStmt(Fn.Code->Body, [&](const ir::Stmt &Code) {
    const unsigned Statement = Fn.Syntax.statementAt(Code.Statement);
    if (!Fn.Syntax.isWithin(Statement, First))
      return;
    for (const ir::Value &Operand : Code.Operands)
      add(Operand, Statement, /*IsRead=*/false);
    if (const int64_t Set = Code.Kind == ir::StmtKind::Declare ? Code.Number : Code.Result;
        Set >= 0)
      add(ir::localAddress(static_cast<int>(Set)), Statement, /*IsRead=*/false);
  });
}

void Mentions::add(const ir::Value &Operand, unsigned Statement, bool IsRead) {
  using enum ir::ValueKind;
  for (const ir::Value &Part : Operand.Operands)
    add(Part, Statement,
        Operand.Kind == Load || (IsRead && (Operand.Kind == Field || Operand.Kind == Slot)));
  if (Operand.Kind != ir::ValueKind::Local || Fn.Code->Locals[Operand.Number].Name.empty())
    return;
  const ir::Variable &Declared = Fn.Code->Locals[Operand.Number];
  const Mentions::Local Variable{Declared.Name, Declared.Where.Begin};
  Named[Statement - First].insert(Variable);
  if (!IsRead && (Fn[Statement].Kind != ir::SourceKind::Declaration ||
                  !Fn[Statement].Over.holds(Variable.Declared)))
    Changed.insert(Variable);
}

std::set<Mentions::Local> Mentions::within(unsigned Statement) const {
  std::set<Local> All;
  for (unsigned Inner = Statement; Inner < Fn[Statement].Next; ++Inner)
    All.insert(by(Inner).begin(), by(Inner).end());
  return All;
}

} // namespace offload::advice::plan
