#include "analyzer/advice/plan/Totals.h"

#include "analyzer/advice/schedule/Reordering.h"
#include "analyzer/advice/timing/Estimate.h"
#include "analyzer/advice/timing/Wording.h"
#include "analyzer/ir/Walk.h"
#include "analyzer/polyhedral/Counts.h"

namespace offload::advice::plan {
namespace {

using placement::ClauseKind;
using residency::Side;
using result::Figure;
using result::Plan;

/// A loop is called too small if its launches take more than this share of its device time.
constexpr double LaunchBoundShare = 0.25;
/// Just within what llround() can give.
constexpr double MostBytes = 9e18;
/// A program has no time if loops without a price may hold more than this share of it.
constexpr double MostUnpricedShare = 0.2;
/// Nor has it one if it hides work, and all that could be priced takes less than this many seconds.
constexpr double SetUpTime = 0.01;

/// Whether its price is counted apart from that of any loop around it.
bool isCounted(const Program &Whole, const PricedLoop &Loop) {
  return !Whole.isInside(Loop, [](const PricedLoop &Outer) { return !Outer.IsSplit; });
}

bool isLaunched(const Program &Whole, const PricedLoop &Loop, const Marks &Moved) {
  return Moved.contains(Loop.mark()) && !Whole.isInside(Loop, [&](const PricedLoop &Outer) {
    return Moved.contains(Outer.mark());
  });
}

double timeOfCopies(const Program &Whole, double Bytes, double Count, Side Towards) {
  return Count <= 0 ? 0
                    : Count * copyTime(Whole.Machines, Bytes / Count,
                                       Towards == Side::Device ? ir::Direction::ToDevice
                                                               : ir::Direction::ToHost,
                                       ir::Space::Host, ModelName);
}

/// With a pool, only the first execution of a clause goes to the driver.
double timeOfAllocations(const Program &Whole, const placement::Copies &Made, bool IsPooled) {
  const costmodel::Gpu &Device = Whole.Machines.Devices.front();
  const double Count = Whole.numberOf(Made.Count).value_or(0),
               AtOnce = Whole.numberOf(Quantity::exact(Made.AtOnce, Whole.Tree.Sizes)).value_or(1),
               Time = Count * Device.AllocationLatency +
                      Whole.numberOf(Made.Bytes).value_or(0) / Device.AllocationRate;
  return IsPooled && Count > AtOnce ? Time * AtOnce / Count : Time;
}

/// Of the record that holds a trip's number, the first value, and the variables of the extreme.
size_t bytesOfExtreme(const Kernel &Moved) {
  const std::vector<std::string> &Names = Moved.code().Extreme->Names;
  size_t Bytes = sizeof(int64_t) + Moved.variableNamed(Names.front())->Name->PlainBytes;
  for (const std::string &Member : Names) {
    const size_t Own = std::max<size_t>(Moved.variableNamed(Member)->Name->PlainBytes, 1);
    Bytes = llvm::alignTo(Bytes, Own) + Own;
  }
  return llvm::alignTo(Bytes, sizeof(int64_t));
}

/// The results of a launch come back with it, and their old values go with it.
void addScalars(const Program &Whole, const PricedLoop &Loop,
                std::vector<placement::Copies> &Into) {
  // A call in which the loop has one trip has no kernel of its own, but runs the same text.
  const auto *Same = Loop.Proved
                         ? &Loop
                         : llvm::find_if(llvm::ArrayRef(Whole.Loops), [&](const PricedLoop &Other) {
                             return Other.mark() == Loop.mark() && Other.Proved;
                           });
  if (Same == llvm::ArrayRef(Whole.Loops).end())
    return;
  const Kernel &Moved = *Same->Proved;
  const ir::DeviceCode &Code = Moved.code();
  auto Add = [&](size_t Bytes, bool ComesBack) {
    for (const Side Towards : {Side::Device, Side::Host})
      if (ComesBack || Towards == Side::Device)
        Into.push_back({Towards,
                        polyhedral::sumOverExecutions(
                            Whole.Ctx, Loop.Path, static_cast<int64_t>(Bytes), Whole.Start.size()),
                        polyhedral::countExecutions(Whole.Ctx, Loop.Path, Whole.Start.size())});
  };
  for (const Variable &Own : Moved.Variables) {
    const bool ComesBack = Own.Role == Sharing::Reduction || Own.Role == Sharing::Last;
    // A number goes as an argument of the launch, and anything larger by a copy.
    if (ComesBack || (Own.Role == Sharing::Copied && Own.Name->Kind == ir::NameKind::Record) ||
        (Own.Role == Sharing::ReadOnly && Own.Name->IsClass))
      Add(Own.Name->PlainBytes, ComesBack);
  }
  if (Code.Extreme)
    Add(bytesOfExtreme(Moved), /*ComesBack=*/true);
  if (Moved.CallReduces != ir::Op::None)
    Add(Moved.Loop->Loop->Call->ResultBytes, /*ComesBack=*/true);
  const size_t Messages =
      llvm::count_if(Code.Checks, std::mem_fn(&ir::DeviceCode::ErrorCheck::GoesOn));
  if (Messages > 0)
    Add(sizeof(int64_t) * Messages, /*ComesBack=*/true);
  for (size_t Check = Messages; Check < Code.Checks.size(); ++Check)
    Add(sizeof(int64_t), /*ComesBack=*/true);
}

/// What a copy of unknown size is taken to move: half of what the median launch touches. Were it
/// free, a layout with such copies would seem better than one that needs none.
double usualCopyBytes(const Program &Whole, const Marks &Moved) {
  std::multimap<double, double> LaunchesByBytes;
  double Left = 0;
  for (const PricedLoop &Loop : Whole.Loops)
    if (const double Count = Loop.Price.Launches; Moved.contains(Loop.mark()) && Count > 0) {
      LaunchesByBytes.emplace(Loop.Price.BytesAlone / Count, Count);
      Left += Count / 2;
    }
  for (const auto &[Bytes, Count] : LaunchesByBytes)
    if ((Left -= Count) <= 0)
      return Bytes / 2;
  return 0;
}

double guessCopyBytes(const Program &Whole, const Marks &Moved, const placement::Copies &Made) {
  const auto Loop = std::ranges::find(Whole.Loops, Made.AsLongAs, &PricedLoop::mark);
  return Loop != Whole.Loops.end() && Loop->Price.Threads > 0
             ? Loop->Price.Threads * static_cast<double>(Made.ElementBytes)
             : usualCopyBytes(Whole, Moved);
}

void addCopies(const Program &Whole, const Marks &Moved, llvm::ArrayRef<placement::Copies> All,
               Plan &Into) {
  std::array Sum{residency::nothing(), residency::nothing()};
  const costmodel::Toolchain &Compiler = Whole.Machines.toolchainFor(ModelName);
  for (const placement::Copies &Made : All) {
    using enum placement::Copies::Cost;
    const auto Bytes = Whole.numberOf(Made.Bytes), Count = Whole.numberOf(Made.Count);
    if (Made.Kind == Allocation)
      Into.TransferTime += timeOfAllocations(Whole, Made, Compiler.PoolsOnRequest);
    if (Made.Kind == Lookup)
      Into.TransferTime += Count.value_or(0) * Compiler.LookupOverhead;
    if (Made.Kind == Launch)
      Into.TransferTime += Count.value_or(0) * Compiler.LaunchOverhead;
    if (Made.Kind == FirstTouch)
      Into.TransferTime += Bytes.value_or(0) / Whole.Machines.Host.CoreFirstTouch;
    if (Made.Kind != Copy)
      continue;
    Sum[Made.Towards == Side::Host] = Sum[Made.Towards == Side::Host] + Made.Bytes;
    const Remark Gap{Into.Where, "some copies have a size that is not known"};
    if (Count)
      Into.TransferTime +=
          timeOfCopies(Whole, Bytes ? *Bytes : *Count * guessCopyBytes(Whole, Moved, Made), *Count,
                       Made.Towards);
    if ((!Bytes || !Count) && !llvm::is_contained(Into.Unpriced, Gap))
      Into.Unpriced.push_back(Gap);
  }
  Into.BytesIn = Figure::of(Sum[0], Whole.Tree.Sizes);
  Into.BytesOut = Figure::of(Sum[1], Whole.Tree.Sizes);
}

Refusal explainStay(const PricedLoop &Left, const Marks &Crowded) {
  const Location &Where = Left.mark()->Where;
  if (Left.Stays)
    return *Left.Stays;
  const RegionPrice &Price = Left.Price;
  if (!Price.Device)
    return {{Where, "a loop inside it runs on the device in its place"}};
  if (Crowded.contains(Left.mark()))
    return {{Where, "its arrays do not fit on the device beside the others"},
            "a device with more memory would take it"};
  if (Left.gain() > 0)
    return {{Where, "copies would cost more than the " + inSeconds(Left.gain()) + " that it gains"},
            "it would pay with more work on the same data"};
  if (Price.Device->Value - Price.Kernel > Price.Device->Value * LaunchBoundShare &&
      Price.Host.Value > 0)
    return {{Where, "it is too small to repay a launch"},
            "it needs at least " + asCount(std::ceil(Price.Device->Value / Price.Host.Value)) +
                " times the work"};
  return {{Where, "it would take " + inSeconds(Price.Device->Value) + " on the device"},
          Left.Proved && !Left.Proved->Atomic.empty()
              ? "its trips would have to update separate elements"
              : "it needs more independent trips"};
}

/// The ends of \p Sum put every guess at its own end at once, and add the model's \p Error.
result::Range likelyRange(const Ranged &Sum, double Error) {
  const Ranged Guessed{Sum.Value, std::min(Sum.Value, Sum.Low * (1 + Error)),
                       std::max(Sum.Value, Sum.High / (1 + Error))};
  const Ranged Likely = Guessed.likely(Error);
  return {std::min(Sum.Value, std::max(Likely.Low, Sum.Low)),
          std::max(Sum.Value, std::min(Likely.High, Sum.High))};
}

/// What becomes of a loop, unless it only gets a directive.
std::string formOf(const Kernel *Moved, const Kernel *FusedWith) {
  if (FusedWith)
    return "fuse with the loop at line " + std::to_string(FusedWith->Loop->Line);
  if (Moved && Moved->Order)
    return Moved->Order->Account;
  return Moved && !Moved->Inner.empty()
             ? "spread its trips over teams, and its inner loops over their threads"
             : "";
}

double totalWeight(const Program &Whole) {
  double Sum = 0;
  for (const PricedLoop &Loop : Whole.Loops)
    Sum += isCounted(Whole, Loop) ? Loop.Weight : 0;
  return Sum;
}

} // namespace

llvm::StringRef mapType(const placement::DataClause &Clause) {
  if (Clause.To)
    return Clause.From ? "tofrom" : "to";
  return Clause.From ? "from" : "alloc";
}

Plan addUp(const Program &Whole, const Marks &Moved, llvm::ArrayRef<placement::Copies> Made) {
  Plan Sum{.Root = Whole.Function.Code->Name,
           .Where = Whole.Function.Code->Where,
           .Device = Whole.Machines.Devices.front().About.Name,
           .Unpriced = Whole.Unpriced,
           .Toolchain = Whole.Machines.toolchainFor(ModelName).About.Name};
  std::vector<placement::Copies> All = Made.vec();
  std::vector<Guess> Guesses;
  Quantity Launches = residency::nothing();
  Ranged Now, Before, After;
  double BytesAlone = 0, OnAllCores = 0, Unpriced = 0;
  Marks Priced, Unsized;
  for (const PricedLoop &Loop : Whole.Loops) {
    const bool IsOwnLoop = !Loop.IsSplit && !Loop.mark()->BlockElement;
    if (isCounted(Whole, Loop) && Loop.isPriced()) {
      Now += Loop.Price.Host;
      addGuesses(Guesses, Loop.Price.Guesses);
      if (IsOwnLoop)
        Priced.insert(Loop.mark());
    } else if (isCounted(Whole, Loop)) {
      Unpriced += Loop.Weight;
      if (IsOwnLoop)
        Unsized.insert(Loop.mark());
    }
    if (!isLaunched(Whole, Loop, Moved))
      continue;
    Launches = Launches + Whole.launchesOf(Loop);
    addScalars(Whole, Loop, All);
    if (!Loop.isPriced() || !Loop.Price.Device)
      continue;
    Before += Loop.Price.Host;
    After += *Loop.Price.Device;
    BytesAlone += Loop.Price.BytesAlone;
    OnAllCores += Loop.Price.AllCores.Value;
  }
  addCopies(Whole, Moved, All, Sum);
  for (const placement::Copies &Table : Made)
    if (Table.Kind == placement::Copies::Cost::Launch)
      Launches = Launches + Table.Count;
  Sum.PricedLoops = Priced.size();
  Sum.Launches = Figure::of(Launches, Whole.Tree.Sizes);
  if (Sum.BytesIn.Value && Sum.BytesOut.Value)
    BytesAlone = std::max(BytesAlone, toDouble(*Sum.BytesIn.Value + *Sum.BytesOut.Value));
  Sum.BytesWithoutReuse = Figure::exact(Integer(std::llround(std::min(BytesAlone, MostBytes))));
  if (BytesAlone > 0)
    Sum.BytesWithoutReuse.Exactness = Bound::Upper;
  After += Ranged{Sum.TransferTime};
  Sum.MovedTimeNow = Before.Value;
  Sum.MovedTimeAfter = After.Value;
  llvm::transform(Guesses, std::back_inserter(Sum.Guesses), std::mem_fn(&Guess::remark));
  // A weight takes each missing size as moderate, and a length that only the run knows as none.
  // That is too hopeful if most loops are such.
  if (Priced.size() <= Unsized.size() || Unpriced > MostUnpricedShare * (Now.Value + Unpriced) ||
      (Whole.HidesWork && Now.Value < SetUpTime))
    return Sum;
  auto Rest = [&](double Ranged::*End) { return std::max(0.0, Now.*End - Before.*End); };
  Sum.TimeNow = Now.Value;
  Sum.TimeAfter = Rest(&Ranged::Value) + After.Value;
  Sum.TimeOnAllCores = Rest(&Ranged::Value) + OnAllCores;
  Sum.NowRange = likelyRange(Now, Whole.Machines.Host.Error);
  Sum.AfterRange =
      likelyRange(Ranged{Rest(&Ranged::Value), Rest(&Ranged::Low), Rest(&Ranged::High)} + After,
                  Whole.Machines.Host.Error);
  return Sum;
}

double savedByPool(const Program &Whole, llvm::ArrayRef<placement::Copies> Made) {
  double Saved = 0;
  for (const placement::Copies &One : Made)
    if (One.Kind == placement::Copies::Cost::Allocation)
      Saved += timeOfAllocations(Whole, One, /*IsPooled=*/false) -
               timeOfAllocations(Whole, One, Whole.Machines.toolchainFor(ModelName).PoolsOnRequest);
  return Saved;
}

void listMoves(const Program &Whole, const Marks &Moved, RegionIds IdOf, Plan &Into) {
  struct Sum {
    Quantity Launches = residency::nothing();
    double Host = 0, Device = 0, AllCores = 0, Weight = 0;
    const Kernel *Proved = nullptr, *FusedWith = nullptr;
  };
  llvm::MapVector<const ir::RegionMark *, Sum> Sums;
  for (const PricedLoop &Loop : Whole.Loops) {
    if (!isLaunched(Whole, Loop, Moved))
      continue;
    Sum &Own = Sums[Loop.mark()];
    Own.Launches = Own.Launches + Whole.launchesOf(Loop);
    Own.Weight += Loop.Weight;
    Own.Proved = Loop.Proved;
    Own.FusedWith = Loop.FusedWith;
    if (Loop.isPriced() && Loop.Price.Device) {
      Own.Host += Loop.Price.Host.Value;
      Own.Device += Loop.Price.Device->Value;
      Own.AllCores += Loop.Price.AllCores.Value;
    }
  }
  const double Total = totalWeight(Whole);
  for (const auto &[Mark, Own] : Sums) {
    Plan::Move &Made = Into.Moves.emplace_back(
        Plan::Move{IdOf(*Mark), Figure::of(Own.Launches, Whole.Tree.Sizes), Own.Host, Own.Device});
    Made.Share = Total > 0 ? Own.Weight / Total : 0;
    if (Made.DeviceTime > Made.HostTime)
      Made.Why = "saves copying its arrays to the host and back";
    else if (Own.AllCores < Made.DeviceTime)
      Made.Why = "all the host's cores would take " + inSeconds(Own.AllCores);
    if (const std::string Form = formOf(Own.Proved, Own.FusedWith); !Form.empty())
      Made.Why = Form + (Made.Why.empty() ? "" : "; ") + Made.Why;
  }
}

void listScopes(const placement::Placement &Data, const placement::Vocabulary &Words, Plan &Into) {
  auto Spell = [&](const placement::Section &Part) {
    return placement::bareName(Part.Array.Text).str() + subscriptsOf(Part, [&](const Expr &Bound) {
             return placement::spell(Words.withoutGetters(Bound));
           });
  };
  std::map<std::tuple<llvm::StringRef, unsigned, unsigned>,
           std::map<llvm::StringRef, std::vector<std::string>>>
      ByPlace;
  for (const placement::DataClause &Clause : Data.Clauses)
    if (Clause.Kind != ClauseKind::Update && Clause.Kind != ClauseKind::Release &&
        Clause.Kind != ClauseKind::RowTable)
      ByPlace[{Clause.Over.Fn->file(), Clause.Over.first()->Line,
               (*Clause.Over.Fn)[Clause.Over.Last].EndLine}][mapType(Clause)]
          .push_back(Spell(Clause.Part));
  for (const auto &[Place, ByType] : ByPlace) {
    const auto &[File, Line, EndLine] = Place;
    Plan::Scope &Shown = Into.Scopes.emplace_back(Plan::Scope{{File, Line, 1}, EndLine});
    for (const auto &[Type, Parts] : llvm::reverse(ByType))
      Shown.Clauses.push_back("map(" + Type.str() + ": " + llvm::join(Parts, ", ") + ")");
  }
  for (const auto &[Kind, Over, Part, To, From] : Data.Clauses) {
    const Location Where = Over.Fn->placeOf(Over.First);
    if (Kind == ClauseKind::Update && From)
      Into.Scopes.back().Updates.push_back({Where, "fetch " + Spell(Part) + " for the host"});
    if (Kind == ClauseKind::Update && To)
      Into.Scopes.back().Updates.push_back(
          {Where, "send " + Spell(Part) + ", which the host writes"});
  }
}

llvm::MapVector<const ir::RegionMark *, Plan::Stay>
listStays(const Program &Whole, const Marks &Moved, const Marks &Crowded) {
  // A loop that launches kernels has not been left behind, and a split one has its inner ones'
  // time.
  const size_t Count = Whole.Loops.size();
  std::vector<bool> Launches(Count), IsPriced(Count, true);
  std::vector<double> Weights(Count);
  for (size_t Index = Count; Index-- > 0;) {
    const PricedLoop &Loop = Whole.Loops[Index];
    Launches[Index] = Launches[Index] || Moved.contains(Loop.mark());
    IsPriced[Index] = Loop.isPriced() && (IsPriced[Index] || !Loop.IsSplit);
    Weights[Index] = Loop.Weight + (Loop.IsSplit ? Weights[Index] : 0);
    if (!Loop.Outer)
      continue;
    Launches[*Loop.Outer] = Launches[*Loop.Outer] || Launches[Index];
    IsPriced[*Loop.Outer] = IsPriced[*Loop.Outer] && IsPriced[Index];
    Weights[*Loop.Outer] += Weights[Index];
  }
  const double Total = totalWeight(Whole);
  llvm::MapVector<const ir::RegionMark *, Plan::Stay> Stays;
  llvm::DenseMap<const ir::RegionMark *, double> Heaviest;
  for (const auto &[Index, Loop] : llvm::enumerate(Whole.Loops)) {
    const Refusal Why = explainStay(Loop, Crowded);
    // An outer loop that stays for the same reason is listed in this one's place.
    auto IsListedFor = [&](const PricedLoop &Outer) {
      if (!Outer.IsSplit)
        return true;
      auto *Listed = Stays.find(Outer.mark());
      if (Outer.HasSmallPieces && !Launches[&Outer - Whole.Loops.data()])
        return true;
      if (Listed == Stays.end() || Outer.Stays->Reason != Why.Reason || !Outer.Potential ||
          *Outer.Potential >= Weights[&Outer - Whole.Loops.data()])
        return false;
      Listed->second.HoldsLoops &= 2 * Weights[Index] < Weights[&Outer - Whole.Loops.data()];
      return true;
    };
    if (Launches[Index] || Whole.isInside(Loop, IsListedFor))
      continue;
    Plan::Stay &Left = Stays[Loop.mark()];
    // Of the calls that reach a loop, the one with most of its time gives the reason.
    if (const auto [Most, IsFirst] = Heaviest.try_emplace(Loop.mark(), Weights[Index]);
        IsFirst || Weights[Index] > Most->second) {
      std::tie(Most->second, Left.Reason, Left.WouldChange) =
          std::tie(Weights[Index], Why.Reason, Why.WouldChange);
      Left.HoldsLoops = Loop.IsSplit && !Loop.HasSmallPieces;
    }
    Left.Share += Total > 0 ? Weights[Index] / Total : 0;
    if (IsPriced[Index])
      Left.HostTime = Left.HostTime.value_or(0) + Weights[Index];
  }
  return Stays;
}

void addPotential(const Program &Whole, const Marks &Moved,
                  llvm::MapVector<const ir::RegionMark *, Plan::Stay> &Stays, Plan &Into) {
  if (!Into.TimeAfter)
    return;
  // Bottom up, each loop takes the cheaper of its best inner choices and one launch of its own.
  std::vector<double> Inner(Whole.Loops.size()), Planned(Whole.Loops.size());
  std::vector<bool> IsTaken(Whole.Loops.size());
  double Best = 0;
  for (size_t Index = Whole.Loops.size(); Index-- > 0;) {
    const PricedLoop &Loop = Whole.Loops[Index];
    const double Host = Loop.isPriced() ? Loop.Price.Host.Value : 0;
    const double AsItIs =
        Loop.isPriced() && Loop.Price.Device ? Loop.Price.Device->Value : HUGE_VAL;
    const double Device = std::min(AsItIs, Loop.Potential.value_or(HUGE_VAL));
    const double Apart = Loop.IsSplit    ? Host + Inner[Index]
                         : Loop.HasInner ? std::min(Host, Inner[Index])
                                         : Host;
    IsTaken[Index] = Device < Apart;
    Planned[Index] = Moved.contains(Loop.mark()) ? (std::isfinite(AsItIs) ? AsItIs : 0)
                                                 : Host + (Loop.IsSplit ? Planned[Index] : 0);
    (Loop.Outer ? Inner[*Loop.Outer] : Best) += std::min(Device, Apart);
    if (Loop.Outer)
      Planned[*Loop.Outer] += Planned[Index];
  }
  // With every obstacle gone, each array crosses the link once in each direction that it must.
  llvm::DenseMap<const ir::Object *, bool> Written;
  std::vector<bool> StandsForInner(Whole.Loops.size());
  for (const auto &[Index, Loop] : llvm::enumerate(Whole.Loops)) {
    if (!IsTaken[Index] || Whole.isInside(Loop, [&](const PricedLoop &Outer) {
          return IsTaken[&Outer - Whole.Loops.data()];
        }))
      continue;
    if (auto *Left = Stays.find(Loop.mark()); Left != Stays.end() && Loop.Potential) {
      Left->second.Saves = Left->second.Saves.value_or(0) + Planned[Index] - *Loop.Potential;
      Left->second.HoldsLoops = false;
      StandsForInner[Index] = true;
    }
    ir::walk(Loop.Path.back()->as<ir::Region>()->Body, [&](ir::Path At) {
      if (const auto *Touch = At.back()->as<ir::Access>();
          Touch && !Touch->Scalar && Touch->At.Target->Bytes)
        Written[Touch->At.Target] |= Touch->Write;
      return true;
    });
  }
  // A loop that is listed with its inner loops' time takes their place, or that would count twice.
  Marks Apart;
  for (const PricedLoop &Loop : Whole.Loops)
    if (!Whole.isInside(Loop, [&](const PricedLoop &Outer) {
          return StandsForInner[&Outer - Whole.Loops.data()];
        }))
      Apart.insert(Loop.mark());
  Stays.remove_if([&](const auto &Entry) { return !Apart.contains(Entry.first); });
  std::multiset<double> Copies; // Sorted, so that the sum does not depend on addresses.
  for (const auto &[Array, IsWritten] : Written)
    Copies.insert(timeOfCopies(
        Whole, Whole.numberOf(Quantity::exact(*Array->Bytes, Whole.Tree.Sizes)).value_or(0), 1,
        IsWritten ? Side::Host : Side::Device));
  Into.TimePotential =
      std::min(*Into.TimeAfter, std::accumulate(Copies.begin(), Copies.end(), Best));
}

} // namespace offload::advice::plan
