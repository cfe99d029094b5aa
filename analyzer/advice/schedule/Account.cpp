#include "analyzer/advice/schedule/Account.h"

#include "llvm/ADT/SetVector.h"

namespace offload::advice::plan {
namespace {

using Shape = ScheduleNode::Shape;
using Phrases = llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>>;

std::string listOf(llvm::ArrayRef<std::string> Items) {
  return Items.size() < 2 ? llvm::join(Items, "")
                          : llvm::join(Items.drop_back(), ", ") + " and " + Items.back();
}

class Narrator {
public:
  Narrator(const Reordering &Text, const ir::SourceFunction &Fn) : Text(Text), Fn(Fn) {}

  std::string tell() && {
    visit(Text.Order);
    Phrases Steps;
    for (const Reordering::ScratchArray &Array : Text.Scratch)
      Steps.insert("give each trip its own '" + Array.Name + "'");
    for (const auto &[Source, Copies] : LaunchesOf)
      if (Copies.size() > 1 && !Serial.contains(Source) &&
          Steps.insert("split the loop over " + nameOf(Source)))
        break;
    if (Fuses)
      Steps.insert("fuse loops");
    if (!Moves.empty())
      Steps.insert(Moves.back());
    Steps.insert("spread " + listOf(Threads.getArrayRef()) + " over threads");
    if (KeepsSums)
      Steps.insert("sum in a local");
    return llvm::join(Steps, ", ");
  }

private:
  const std::string &nameOf(unsigned Loop) const { return Fn[Loop].Loop->Counter; }

  void visit(llvm::ArrayRef<ScheduleNode> Nodes) {
    for (const ScheduleNode &Node : Nodes) {
      KeepsSums |= !Node.Sums.empty();
      if (Node.Kind == Shape::Statement)
        addStatement(Node);
      Around.push_back(&Node);
      visit(Node.Body);
      visit(Node.Else);
      Around.pop_back();
    }
  }

  void addStatement(const ScheduleNode &Call) {
    const std::vector<Reordering::Loop> &Loops = Text.Statements[Call.Statement].Loops;
    const ScheduleNode *Launch = nullptr;
    std::vector<size_t> Levels;
    bool IsSkewed = false;
    for (const ScheduleNode *Outer : Around) {
      Launch = Outer->Kind == Shape::Launch ? Outer : Launch;
      if (Outer->Kind != Shape::Loop)
        continue;
      const size_t Level = llvm::find(Call.Counters, Outer->Counter) - Call.Counters.begin();
      IsSkewed |=
          Level == Loops.size() && !Launch && llvm::any_of(Call.Counters, [&](const Expr &Value) {
            return (Value.loops() & Outer->Counter.loops()) && llvm::popcount(Value.loops()) > 1;
          });
      if (Level == Loops.size())
        continue;
      Levels.push_back(Level);
      if (!Launch)
        Serial.insert(Loops[Level].Source);
      if (Outer->Parallel) {
        Threads.insert(nameOf(Loops[Level].Source));
        Fuses |=
            Level + 1 == Loops.size() &&
            SourceOf.try_emplace(Outer, Loops[Level].Source).first->second != Loops[Level].Source;
      }
    }
    for (const Reordering::Loop &Loop : Loops)
      LaunchesOf[Loop.Source].insert(Launch);
    if (IsSkewed)
      Moves.insert("run one wavefront at a time");
    else if (const auto Pair = std::ranges::adjacent_find(Levels, std::greater());
             Pair != Levels.end())
      Moves.insert("interchange " + nameOf(Loops[Pair[1]].Source) + " and " +
                   nameOf(Loops[Pair[0]].Source));
  }

  const Reordering &Text;
  const ir::SourceFunction &Fn;
  std::vector<const ScheduleNode *> Around;
  std::map<unsigned, std::set<const ScheduleNode *>> LaunchesOf; ///< By source loop.
  std::map<const ScheduleNode *, unsigned> SourceOf;
  std::set<unsigned> Serial; ///< The source loops that stay on the host.
  Phrases Moves, Threads;
  bool Fuses = false, KeepsSums = false;
};

} // namespace

std::string accountOf(const Reordering &Text, const ir::SourceFunction &Fn) {
  return Narrator(Text, Fn).tell();
}

} // namespace offload::advice::plan
