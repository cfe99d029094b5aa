//===- Outline.cpp - Which regions matter, and in what order --------------===//

#include "analyzer/report/Outline.h"

namespace offload::report {

using namespace result;

bool isParallel(const Region &R) {
  return R.Parallel == Parallelism::Parallel || R.Parallel == Parallelism::Reduction;
}

double launchesOf(const Region &R) { return R.Launches.Value ? toDouble(*R.Launches.Value) : 1; }

namespace {

/// Deeper than any nest that the analysis accepts; a saved result may say anything.
constexpr unsigned MaxNesting = 1000;

/// How good an answer a region is for its nest; lower is better.
int meritOf(const Entry &E) {
  if (E.Moved || E.Region->Offloaded)
    return 0;
  if (E.Judgement == Verdict::Worth)
    return 1;
  return isParallel(*E.Region) && E.Judgement != Verdict::Blocked ? 2 : 3;
}

class Chooser {
public:
  explicit Chooser(std::vector<Entry> &Entries) {
    llvm::StringSet<> Ids;
    for (const Entry &E : Entries)
      Ids.insert(E.Region->Id);
    for (Entry &E : Entries)
      (E.Region->Parent.empty() || !Ids.contains(E.Region->Parent) ? Roots
                                                                   : Children[E.Region->Parent])
          .push_back(&E);
  }

  void choose() {
    for (Entry *Root : Roots)
      rate(*Root, 0);
    for (Entry *Root : Roots)
      assign(*Root);
  }

private:
  /// Returns the best merit in and below \p E. Taking the children out lets each be seen once.
  int rate(Entry &E, unsigned Depth) {
    std::vector<Entry *> Inner = std::exchange(Children[E.Region->Id], {});
    int Best = meritOf(E);
    if (Depth < MaxNesting)
      for (Entry *Child : Inner)
        Best = std::min(Best, rate(*Child, Depth + 1));
    if (Best < meritOf(E))
      Better[&E] = std::move(Inner);
    return Best;
  }

  void assign(Entry &E) {
    const auto Inner = Better.find(&E);
    E.Plays = Inner == Better.end() ? Entry::Role::Candidate : Entry::Role::Around;
    if (Inner != Better.end())
      for (Entry *Child : Inner->second)
        assign(*Child);
  }

  std::vector<Entry *> Roots;
  llvm::StringMap<std::vector<Entry *>> Children;
  llvm::DenseMap<Entry *, std::vector<Entry *>> Better; ///< Children that hold a better answer.
};

Entry entryFor(const Region &R, size_t Device, const Plan::Move *Moved) {
  Entry E{.Region = &R,
          .On = Device < R.Estimates.size() ? &R.Estimates[Device] : nullptr,
          .Moved = Moved};
  E.Judgement = verdictOf(R, E.On);
  if (Moved)
    E.Weight = Moved->HostTime;
  else if (const Times *T = E.times())
    E.Weight = launchesOf(R) *
               (R.Offloaded ? T->Kernel + T->Overhead + E.On->DeclaredTransfer.value_or(T->Transfer)
                            : T->Host);
  return E;
}

/// What offloading saves where it pays, else the time at stake, else the bytes.
auto rankOf(const Entry &E) {
  const Times *T = E.times();
  const bool Pays = !E.Moved && T && E.Judgement <= Verdict::WorthIfParallel;
  const double Stake = Pays ? E.Weight * (1 - 1 / T->speedup()) : E.Weight;
  const double Bytes = !T && E.Region->BytesIn.Value ? toDouble(*E.Region->BytesIn.Value) : 0;
  return std::tuple(E.Plays, !E.Moved, E.Moved ? Verdict::Worth : E.Judgement, -Stake, -Bytes);
}

} // namespace

Outline::Outline(const Result &R, size_t DeviceIndex)
    : Device(DeviceIndex < R.Devices.size() ? &R.Devices[DeviceIndex] : nullptr) {
  llvm::StringMap<const Plan::Move *> Moves;
  double MostSaved = 0;
  for (const Plan &Program : R.Plans) {
    if (Device && Program.Device != Device->Name)
      continue;
    for (const Plan::Move &Move : Program.Moves)
      Moves.try_emplace(Move.Region, &Move);
    if (!Program.Moves.empty() && Program.TimeNow &&
        *Program.TimeNow - *Program.TimeAfter > MostSaved) {
      MostSaved = *Program.TimeNow - *Program.TimeAfter;
      BestPlan = &Program;
    }
  }
  for (const Region &Item : R.Regions)
    Entries.push_back(entryFor(Item, DeviceIndex, Moves.lookup(Item.Id)));
  Chooser(Entries).choose();
  llvm::stable_sort(Entries, [](const Entry &A, const Entry &B) { return rankOf(A) < rankOf(B); });
  for (const Entry &E : Entries) {
    ByRegion[E.Region] = &E;
    ById.try_emplace(E.Region->Id, &E);
  }
}

llvm::ArrayRef<Entry> Outline::candidates() const {
  return all().take_while([](const Entry &E) { return E.Plays == Entry::Role::Candidate; });
}

} // namespace offload::report
