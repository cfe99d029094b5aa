#include "analyzer/advice/plan/Choices.h"

#include "analyzer/advice/timing/Estimate.h"
#include "analyzer/residency/placement/ValueFlow.h"

namespace offload::advice::plan {

static std::optional<unsigned> kernelAround(const Program &Whole, const PricedLoop &Inner) {
  std::optional<unsigned> Outer = Inner.Outer;
  while (Outer && Whole.Loops[*Outer].Stays)
    Outer = Whole.Loops[*Outer].Outer;
  return Outer;
}

/// Where times do not count, an outer loop is better than its inner ones but for atomics.
static double nominalGain(const PricedLoop &Outer, double InnerGain) {
  return InnerGain > 0 ? InnerGain * (Outer.Proved->Atomic.empty() ? 2 : 0.5) : 1;
}

void Choices::addLoops(const Program &Whole, bool TakeAll) {
  std::vector<double> InnerGain(Whole.Loops.size());
  for (size_t Index = Whole.Loops.size(); Index-- > 0;) {
    const PricedLoop &Loop = Whole.Loops[Index];
    if (Loop.Stays)
      continue;
    const double Gain = TakeAll ? nominalGain(Loop, InnerGain[Index]) : Loop.gain();
    const Problem::Choice Own = Numbers.lookup(Loop.mark());
    Posed.Loops[Own].Gain += Gain - InnerGain[Index];
    if (const auto Outer = kernelAround(Whole, Loop)) {
      InnerGain[*Outer] += Gain;
      Posed.Loops[Numbers.lookup(Whole.Loops[*Outer].mark())].Inside.push_back(Own);
    }
  }
}

void Choices::addCopies(const Program &Whole, unsigned &Moment) {
  auto NumberOf = [&](const Quantity &Count) { return Whole.numberOf(Count); };
  placement::FlowRequest Asked;
  Asked.Start = Whole.Start;
  Asked.NumberOf = NumberOf;
  for (const PricedLoop &Loop : Whole.Loops)
    Asked.Loops[Loop.Path.back()] = {
        Loop.Stays ? std::nullopt : std::optional(Numbers.lookup(Loop.mark())), Loop.HasInner};
  auto TimeOf = [&](const placement::ArrayFlow::Reader &Read, ir::Direction Way) {
    return Read.Copies * copyTime(Whole.Machines, Read.BytesEach, Way, ir::Space::Host, ModelName);
  };
  for (const placement::ArrayFlow &Flow : traceValueFlow(Whole.Ctx, Whole.Tree, Asked, Moment)) {
    Problem::Array &Held = Posed.Arrays.emplace_back(Problem::Array{Flow.Bytes});
    for (const auto &[By, First, Last] : Flow.Uses)
      Held.Uses.push_back({By, First, Last});
    for (const auto &[Writer, Readers] : Flow.Values) {
      Problem::Value &Priced = Posed.Values.emplace_back(Problem::Value{Writer});
      for (const placement::ArrayFlow::Reader &Read : Readers)
        Priced.Readers.push_back(
            {Read.By, TimeOf(Read, ir::Direction::ToDevice), TimeOf(Read, ir::Direction::ToHost)});
    }
  }
}

Choices::Choices(std::deque<Program> &Programs, bool TakeAll) : Programs(Programs) {
  std::map<std::pair<llvm::StringRef, unsigned>, Problem::Choice> ByText;
  for (const Program &Whole : Programs)
    for (const PricedLoop &Loop : Whole.Loops) {
      if (Loop.Stays)
        continue;
      const Location &Where = Loop.mark()->Where;
      const auto [Entry, IsNew] = ByText.try_emplace({Where.File, Where.Begin}, Posed.Loops.size());
      Numbers[Loop.mark()] = Entry->second;
      if (IsNew)
        Posed.Loops.emplace_back();
    }
  for (const Program &Whole : Programs)
    addLoops(Whole, TakeAll);
  if (TakeAll ||
      llvm::none_of(Posed.Loops, [](const Problem::Loop &Loop) { return Loop.Gain > 0; }))
    return;
  unsigned Moment = 0;
  for (Program &Whole : Programs) {
    Posed.Capacity = Whole.Machines.Devices.front().Capacity;
    addCopies(Whole, Moment);
  }
}

Marks Choices::outermost(const Assignment &Chosen) const {
  Marks Moved;
  for (const Program &Whole : Programs)
    for (const PricedLoop &Loop : Whole.Loops)
      if (const auto Outer = kernelAround(Whole, Loop);
          !Loop.Stays && Chosen[Numbers.lookup(Loop.mark())] &&
          !(Outer && Chosen[Numbers.lookup(Whole.Loops[*Outer].mark())]))
        Moved.insert(Loop.mark());
  return Moved;
}

Marks Choices::choose() const { return outermost(search(Posed)); }

Marks Choices::choose(double Margin, llvm::function_ref<double(const Marks &)> RealCost) const {
  return outermost(refine(Posed, search(Posed), Margin,
                          [&](const Assignment &Tried) { return RealCost(outermost(Tried)); }));
}

Marks Choices::crowdedOut() const {
  double Bytes = 0;
  for (const Problem::Array &Held : Posed.Arrays)
    Bytes += Held.Bytes;
  if (Bytes <= Posed.Capacity)
    return Marks();
  Problem Roomy = Posed;
  Roomy.Capacity = 0;
  Marks Left = outermost(search(Roomy));
  for (const ir::RegionMark *Fits : choose())
    Left.erase(Fits);
  return Left;
}

} // namespace offload::advice::plan
