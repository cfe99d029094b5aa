#include "analyzer/report/html/Shares.h"

#include "analyzer/report/AsWritten.h"
#include "analyzer/report/Sections.h"

namespace offload::report::html {
namespace {

using namespace result;

std::optional<double> ifPositive(double Value) {
  return Value > 0 ? std::optional(Value) : std::nullopt;
}

/// Both lists have the longest first, which pairs the instantiations that share a place and name.
void addKernels(const CallTime &Time, double Whole, std::vector<RegionShare> &Rows) {
  const auto KeyOf = [](const Location &Where, llvm::StringRef Name) {
    return std::tuple(Where.File, Where.Line, Where.Column, Name);
  };
  std::multimap<decltype(KeyOf({}, "")), const CallTime::Kernel *> Unclaimed;
  for (const CallTime::Kernel &Kernel : Time.Kernels)
    Unclaimed.emplace(KeyOf(Kernel.Where, Kernel.Name), &Kernel);
  for (RegionShare &Row : Rows) {
    const Region &R = *Row.Subject->Region;
    const auto Key = KeyOf(R.Where, R.Kernel.empty() ? R.Id : R.Kernel);
    const auto Found = Unclaimed.lower_bound(Key);
    if (!R.Offloaded || Found == Unclaimed.end() || Found->first != Key)
      continue;
    constexpr double MostLaunches = 1e18;
    const double Launches = std::clamp(std::ceil(Found->second->Launches), 0.0, MostLaunches);
    Row.Runs = Figure::exact(Integer(static_cast<int64_t>(Launches)));
    Row.Now = Found->second->Seconds;
    Row.Share = *Row.Now / Whole;
    Unclaimed.erase(Found);
  }
}

void addPlanned(const Plan &Whole, RegionShare &Row) {
  const Entry &E = *Row.Subject;
  if (E.Moved) {
    Row.Share = E.Moved->Share;
    Row.Runs = E.Moved->Launches;
    Row.Now = ifPositive(E.Moved->HostTime);
    Row.Offloaded = ifPositive(E.Moved->DeviceTime);
  } else if (Row.Stays) {
    Row.Share = Row.Stays->Share;
    Row.Now = Row.Stays->HostTime;
  }
  if (!Row.Runs && E.Region->Function == Whole.Root)
    Row.Runs = E.Region->Launches;
}

/// With no whole program, each region counts for one call of its function.
void addCalls(std::vector<RegionShare> &Rows) {
  double Sum = 0;
  for (RegionShare &Row : Rows) {
    const Entry &E = *Row.Subject;
    Row.Runs = E.Moved ? E.Moved->Launches : E.Region->Launches;
    Row.Now = Row.Stays && Row.Stays->HostTime ? Row.Stays->HostTime : ifPositive(E.Weight);
    if (E.Moved)
      Row.Offloaded = ifPositive(E.Moved->DeviceTime);
    Sum += E.Plays == Entry::Role::Candidate ? Row.Now.value_or(0) : 0;
  }
  for (RegionShare &Row : Rows)
    if (Row.Now && Row.Subject->Plays == Entry::Role::Candidate && Sum > 0)
      Row.Share = *Row.Now / Sum;
}

} // namespace

Shares sharesOf(const Result &R, const Outline &Regions) {
  llvm::StringMap<const Plan::Stay *> Stays;
  for (const Plan &Program : R.Plans)
    for (const Plan::Stay &Left : Program.Stays)
      Stays.try_emplace(Left.Region, &Left);
  Shares Found;
  for (const Entry &E : Regions.all())
    Found.Rows.push_back({.Subject = &E, .Stays = E.Moved ? nullptr : Stays.lookup(E.Region->Id)});

  const Function *Program = wholeProgram(R);
  const Plan *Whole = onlyPlan(R, Regions);
  if (const CallTime *Time = Program ? &Program->Estimates.front() : nullptr;
      Time && Time->KernelTime > 0) {
    Found.Whole = (Time->Total > 0 ? "one call of '" : "the kernels' time in one call of '") +
                  Program->Name + "' as written";
    addKernels(*Time, Time->Total > 0 ? *Time->Total : *Time->KernelTime, Found.Rows);
  } else if (Whole && !Program) {
    Found.Whole = "one call of '" + Whole->Root + "'" +
                  (Whole->TimeNow ? "" : ", were its open sizes equal and large");
    for (RegionShare &Row : Found.Rows)
      addPlanned(*Whole, Row);
  } else {
    Found.Whole = "the priced regions, with one call of each one's function";
    addCalls(Found.Rows);
  }
  std::ranges::stable_sort(Found.Rows, std::greater(), &RegionShare::Share);
  return Found;
}

} // namespace offload::report::html
