#include "analyzer/advice/plan/Dump.h"

#include "analyzer/advice/plan/Totals.h"
#include "analyzer/advice/schedule/Reordering.h"

namespace offload::advice::plan {

static std::string placeOf(placement::StatementRange Over) {
  return Over.Fn->Code->Name + ":" + std::to_string(Over.first()->Line) + "-" +
         std::to_string((*Over.Fn)[Over.Last].EndLine);
}

std::string dump(const Port &Chosen) {
  constexpr std::array Roles{"read",      "mapped",  "counter", "private", "copied",  "last",
                             "reduction", "extreme", "alias",   "member",  "stepped", "scratch"};
  constexpr std::array Kinds{"scope", "on kernel", "update", "allocation", "release", "row table"};
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  for (const Kernel *Moved : Chosen.Kernels) {
    Out << "kernel " << placeOf(placement::StatementRange(Moved->Loop)) << " loops "
        << Moved->ThreadLoops << " atomics " << Moved->Atomic.size() << "\n";
    if (Moved->Order)
      Out << "  order: " << Moved->Order->Account << "\n";
    for (const Kernel &Inner : Moved->Inner)
      Out << "  in groups: " << placeOf(placement::StatementRange(Inner.Loop)) << " loops "
          << Inner.ThreadLoops << "\n";
    for (const Variable &Own : Moved->Variables)
      Out << "  " << Roles[static_cast<size_t>(Own.Role)] << " " << Own.Name->Text << "\n";
  }
  for (const Fusion &Run : Chosen.Fused)
    Out << "fuse " << placeOf(Run.Over) << " kernels " << Run.Parts.size() << "\n";
  for (const placement::DataClause &Clause : Chosen.Data.Clauses)
    Out << Kinds[static_cast<size_t>(Clause.Kind)] << " " << placeOf(Clause.Over) << " "
        << mapType(Clause) << " " << Clause.Part.Array.Text << subscriptsOf(Clause.Part) << "\n";
  for (const placement::Guard &Test : Chosen.Data.Guards)
    Out << "guard " << placeOf(Test.Over) << " pairs " << Test.Apart.size() << " conditions "
        << Test.Conditions.size() << "\n";
  for (const std::string &Condition : Chosen.Requires)
    Out << "requires " << Condition << "\n";
  return Text;
}

} // namespace offload::advice::plan
