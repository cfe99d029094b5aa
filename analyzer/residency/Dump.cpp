//===- Dump.cpp - The mapping table and the timeline, as text -------------===//

#include "analyzer/residency/Dump.h"
#include "analyzer/polyhedral/Footprint.h"
#include "analyzer/residency/Timeline.h"
#include "analyzer/symbolic/Print.h"

namespace offload::residency {

static void print(const DataOp &Step, const Bindings &Sizes, llvm::raw_ostream &Out) {
  static constexpr std::array Phases = {"enter", "exit", "update", "acquire on device",
                                        "acquire on host"};
  Out << "  " << Step.node().Where.Line << ": "
      << (Step.Request ? Phases[static_cast<size_t>(Step.Request->When)] : "copy") << " "
      << (Step.Host.Target
              ? polyhedral::describe(*Step.Host.Target, Step.section(Side::Host), Sizes)
              : Step.name());
  for (const auto &[Verb, Condition] : {std::pair("allocates", Step.Creates),
                                        {"copies in", Step.CopiesIn},
                                        {"copies out", Step.CopiesOut},
                                        {"frees", Step.Destroys}})
    if (Condition != 0)
      Out << ", " << Verb << (Condition == 1 ? "" : " if " + toString(Condition));
  Out << "\n";
}

static void print(const Event &Happened, polyhedral::Context &Ctx, llvm::raw_ostream &Out) {
  static constexpr std::array Kinds = {"use", "send",    "receive",   "begin",
                                       "end", "mention", "unfollowed"};
  Out << "    " << (Happened.accessed() ? Happened.accessed() : Happened.node().Where).Line << ": "
      << Kinds[static_cast<size_t>(Happened.Kind)];
  if (Happened.Kind != EventKind::Unfollowed)
    Out << (Happened.On == Side::Host ? " on host" : " on device");
  for (const auto &[Verb, Set] :
       {std::pair("reads", &Happened.Does.Reads), {"writes", &Happened.Does.Writes}})
    if (Happened.Kind <= EventKind::Receive && Set->root() &&
        polyhedral::isEmpty(Ctx, *Set) != polyhedral::Answer::Yes) {
      const auto Hull = polyhedral::hullOf(Ctx, *Set);
      Out << ", " << Verb << " "
          << (Hull ? polyhedral::describe(*Happened.Target, *Hull, Ctx.sizes()) : "?");
    }
  if (Happened.During)
    Out << (Happened.During->isFirst() ? ", first trip" : ", later trip");
  for (const Guard *If = Happened.If; If; If = If->Outer)
    Out << ", if " << toString(If->Condition);
  Out << "\n";
}

void dump(const ir::EffectTree &Tree, llvm::raw_ostream &Out) {
  polyhedral::Context Ctx(Tree, Tree.Sizes);
  const MappingTable Table = buildMappingTable(Tree, Tree.Sizes);
  const Timeline Events = layOutTimeline(Ctx, Tree, Table);
  Out << "residency of " << Tree.Name << "\n";
  for (const DataOp &Step : llvm::make_second_range(Table.Steps))
    print(Step, Tree.Sizes, Out);
  for (const auto &[Target, History] : Events.Objects) {
    Out << "  object " << Target->Name << (Table.Tangled.contains(Target) ? ", tangled" : "")
        << "\n";
    for (const Event &Happened : History)
      print(Happened, Ctx, Out);
  }
  if (Events.GaveUp)
    Out << "  gave up: " << Events.GaveUp->Text << "\n";
}

} // namespace offload::residency
