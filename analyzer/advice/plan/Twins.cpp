#include "analyzer/advice/plan/Twins.h"

namespace offload::advice::plan {

std::optional<std::vector<StatementId>> twinsOf(StatementId Loop, ir::Tracer &Source) {
  std::vector<StatementId> Found;
  for (const ir::Function *Code : Loop.Fn->Twins) {
    const ir::SourceFunction *Twin = Source.sourceOf(*Code);
    const StatementId Own{Twin, Twin ? Twin->Syntax.statementAt(Loop->Over.Begin) : 0};
    if (!Twin || Own->Over != Loop->Over || !Own->Loop)
      return std::nullopt;
    Found.push_back(Own);
  }
  return Found;
}

bool readAlike(const Kernel &Left, const Kernel &Right) {
  auto WordsOf = [](const ir::Rewording &Part) { return std::tie(Part.Tokens, Part.Code); };
  auto RoleOf = [](const Variable &Own) {
    return std::tuple(Own.Name->Spelled, Own.Name->Kind, Own.Name->isPlain(), Own.Name->IsClass,
                      Own.Role, Own.Reduces, Own.SameAs ? Own.SameAs->Text : "");
  };
  // These would spell out a type, or a size of one.
  auto NamesTypes = [](const Kernel &Own) {
    return !Own.code().Helpers.empty() || Own.code().Extreme || Own.Loop->Loop->Call ||
           llvm::any_of(Own.Variables, [&](const Variable &Used) {
             return (Own.Loop.Fn->Syntax.NeedsDeclareTarget && !Used.Name->isPlain()) ||
                    Used.Name->HasVectorRows || Used.Role == Sharing::Stepped ||
                    (Used.Role == Sharing::Reduction && Used.Name->IsClass);
           });
  };
  auto FormOf = [](const Kernel &Own) {
    const ir::CountedLoop &Loop = *Own.Loop->Loop;
    return std::tuple(Own.ThreadLoops, Own.UsesLanes, Own.RestoresCounter, Own.Atomic,
                      Loop.CounterType, Loop.Code.Checks.size(), Own.Data.Flags, Own.Data.Summed,
                      Own.Loop->Next - Own.Loop.Index);
  };
  return !NamesTypes(Left) && !NamesTypes(Right) && FormOf(Left) == FormOf(Right) &&
         std::ranges::equal(Left.Variables, Right.Variables, {}, RoleOf, RoleOf) &&
         std::ranges::equal(Left.code().Reworded, Right.code().Reworded, {}, WordsOf, WordsOf) &&
         std::ranges::equal(Left.code().Prefaces, Right.code().Prefaces, {}, WordsOf, WordsOf);
}

std::string reconcile(StatementId Loop, StatementId Twin, placement::Placement &Data) {
  if (Data.guardAround(placement::StatementRange(Loop)))
    return "its arrays may overlap in one of its instantiations";
  auto TextOf = [](const placement::DataClause &Clause) {
    return Clause.Part.Array.Spelled + subscriptsOf(Clause.Part);
  };
  for (const placement::DataClause &Own : Data.Clauses) {
    if (Own.Over.first() != Loop)
      continue;
    const auto Same = llvm::find_if(Data.Clauses, [&](const placement::DataClause &Other) {
      return Other.Over.first() == Twin && TextOf(Other) == TextOf(Own);
    });
    if (Same == Data.Clauses.end())
      return "its instantiations need different maps of " + quoted(Own.Part.Array.Text);
    // A copy back of what was not sent would bring garbage.
    if (Same->To != Own.To || Same->From != Own.From) {
      Same->To = true;
      Same->From |= Own.From;
    }
  }
  return "";
}

} // namespace offload::advice::plan
