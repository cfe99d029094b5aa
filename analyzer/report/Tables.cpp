//===- Tables.cpp - The tables of a report --------------------------------===//

#include "analyzer/report/Tables.h"

#include "analyzer/report/RegionFacts.h"
#include "analyzer/report/Wording.h"

namespace offload::report {

using namespace result;

constexpr bool Number = true;

void addTable(Page &To, const std::string &Caption, const Table &Cells) {
  if (Cells.Rows.empty())
    return;
  To.caption(Caption);
  To.table(Cells);
}

void addRemainder(Page &To, size_t Count, size_t Most) {
  if (Count > Most)
    To.list({{"and " + std::to_string(Count - Most) + " more", Tone::Quiet}});
}

void addCutTable(Page &To, void (Page::*Open)(const std::string &), const std::string &Title,
                 Table Cells, size_t Most) {
  const size_t Count = Cells.Rows.size();
  if (Count == 0)
    return;
  Cells.Rows.resize(std::min(Count, Most));
  Cells.prune();
  (To.*Open)(Title);
  To.table(Cells);
  addRemainder(To, Count, Most);
}

/// Bytes in, out and in all, device time, host time, speed-up and verdict.
static std::vector<Phrase> figureCells(const Entry &E) {
  const Region &R = *E.Region;
  const Times *T = E.times();
  const bool OnDevice = T && mayRunOnDevice(E.Judgement);
  return {bytesOf(R.BytesIn),
          bytesOf(R.BytesOut),
          bytesOf(R.BytesIn + R.BytesOut),
          OnDevice ? seconds(T->Total) : "",
          T ? seconds(T->Host) : "",
          OnDevice ? factor(T->speedup()) : "",
          shortVerdict(E)};
}

Table regionsTable(llvm::ArrayRef<const Entry *> Entries) {
  Table Cells{{{"where"},
               {"function"},
               {"in", Number},
               {"out", Number},
               {"in all", Number},
               {"device", Number},
               {"host", Number},
               {"against the host", Number},
               {"verdict"}}};
  constexpr size_t Inward = 2, Out = 3, Total = 4;
  // Three formulas side by side would not fit a terminal, so then the total stands alone.
  constexpr size_t MaxFigureWidth = 20;
  bool Wide = false;
  for (const Entry *E : Entries) {
    std::vector<Phrase> Row{E->Region->Where,
                            functionOf(E->Region->Function, E->Region->Instantiation)};
    llvm::append_range(Row, figureCells(*E));
    if (E->Judgement == Verdict::Blocked)
      Row.back().Text = "blocked: " + E->Region->Blockers.front().Text;
    Wide |= Row[Total].Text.size() > MaxFigureWidth;
    Cells.Rows.push_back(std::move(Row));
  }
  if (Wide)
    for (std::vector<Phrase> &Row : Cells.Rows)
      Row[Inward] = Row[Out] = "";
  Cells.prune();
  return Cells;
}

static Phrase optionalBytes(const std::optional<Figure> &F) { return F ? bytesOf(*F) : ""; }

Table arraysTable(const Region &R, const Function *Call) {
  Table Cells{{{"array"},
               {"in", Number},
               {"reads"},
               {"out", Number},
               {"writes"},
               {"in to keep the rest", Number},
               {"copied in", Number},
               {"copied out", Number},
               {"a call, with reuse", Number}}};
  for (const ArrayUse &Array : R.Arrays) {
    Phrase WithReuse;
    for (const ArrayUse &Whole : Call ? llvm::ArrayRef(Call->Arrays) : llvm::ArrayRef<ArrayUse>())
      if (Whole.Name == Array.Name)
        WithReuse = bytesOf(Whole.BytesIn + Whole.BytesOut);
    const bool Preserves = Array.PreservedIn && !Array.PreservedIn->isZero();
    Cells.Rows.push_back({{Array.Name, Tone::Code},
                          bytesOf(Array.BytesIn),
                          {Array.SectionIn, Tone::Code},
                          bytesOf(Array.BytesOut),
                          {Array.SectionOut, Tone::Code},
                          Preserves ? bytesOf(*Array.PreservedIn) : "",
                          optionalBytes(Array.DeclaredIn),
                          optionalBytes(Array.DeclaredOut),
                          WithReuse});
  }
  Cells.prune();
  return Cells;
}

Table sizesTable(const Region &R) {
  Table Cells{{{"size"}, {"value", Number}, {"origin"}}};
  for (const Size &Item : R.Sizes)
    Cells.Rows.push_back(
        {{Item.Name, Tone::Code}, Item.Value ? toString(*Item.Value) : "not known", Item.Origin});
  Cells.prune();
  return Cells;
}

Table workTable(const Region &R) {
  Table Cells{{{"work"}, {"count", Number}, {"formula"}}};
  const auto Add = [&](const std::string &Name, const Figure &F) {
    constexpr size_t Longest = 100;
    if (!F.isZero())
      Cells.Rows.push_back({Name, countOf(F), {F.Value ? formulaOf(F, Longest) : "", Tone::Code}});
  };
  if (R.Iterations)
    Add("iterations", *R.Iterations);
  Add("flops as written", R.Flops);
  for (const Work &Item : R.Operations)
    Add(Item.Name, Item.Count);
  Cells.prune();
  return Cells;
}

void addTerms(Page &To, const Estimate &On) {
  Table Cells{{{"part"}, {"term"}, {"time", Number}, {"working"}}};
  for (const TimeTerm &Term : On.Terms)
    Cells.Rows.push_back({nameOf(Term.Kind).str(), Term.Name, seconds(Term.Seconds), Term.Working});
  Cells.prune();
  addTable(To, "Time on " + On.Device + "; the kernel's terms overlap", Cells);
  if (On.Memory && !On.Memory->Source.empty())
    To.list({{"attainable bandwidth: " + On.Memory->Source, Tone::Quiet}});
}

/// Grows from the mark for 1x by four characters a factor of ten, leftwards if slower.
static std::string speedupBar(double Speedup) {
  constexpr double Reach = 12;
  const double Steps = Speedup > 0 ? std::clamp(4 * std::log10(Speedup), -Reach, Reach) : -Reach;
  const auto Length = static_cast<size_t>(std::ceil(std::abs(Steps)));
  const size_t Left = Steps < 0 ? Length : 0;
  return std::string(static_cast<size_t>(Reach) - Left, '.') + std::string(Left, '-') + ":" +
         std::string(Length - Left, '+');
}

Table curveTable(const Region &R, const Estimate &On) {
  Table Cells{{{R.MainSize, Number},
               {"in all", Number},
               {"device", Number},
               {"host", Number},
               {"speed-up", Number},
               {"     slower : faster"},
               {"kernel bound by"}}};
  for (const CurvePoint &Point : On.Curve)
    Cells.Rows.push_back({count(Point.Size),
                          bytes(Point.BytesIn + Point.BytesOut),
                          seconds(Point.Time.Total),
                          seconds(Point.Time.Host),
                          factor(Point.Time.speedup()),
                          {speedupBar(Point.Time.speedup()), Tone::Code},
                          labelOf(Point.Time.BoundBy).str()});
  return Cells;
}

static void addLaunches(DeviceTotal &Sum, const Estimate &On, double Launches) {
  Sum.Device = On.Device;
  if (!On.Time) {
    Sum.WhyNoTime = On.WhyNoTime.empty() ? "no estimate" : On.WhyNoTime;
    return;
  }
  if (On.Time->Kernel * Launches >= Sum.Time.Kernel)
    Sum.Time.BoundBy = On.Time->BoundBy;
  for (double Times::*Part :
       {&Times::Kernel, &Times::Transfer, &Times::Overhead, &Times::Total, &Times::Host})
    Sum.Time.*Part += (*On.Time).*Part * Launches;
  Sum.BaselineKernel += On.BaselineKernel.value_or(NAN) * Launches;
}

std::vector<DeviceTotal> rankDevices(llvm::ArrayRef<const Region *> Regions, bool AllLaunches) {
  std::vector<DeviceTotal> Totals;
  for (const Region *R : Regions) {
    if (llvm::none_of(R->Estimates, [](const Estimate &On) { return On.Time.has_value(); }))
      continue;
    Totals.resize(std::max(Totals.size(), R->Estimates.size()));
    for (auto [Sum, On] : llvm::zip(Totals, R->Estimates))
      addLaunches(Sum, On, AllLaunches ? launchesOf(*R) : 1);
  }
  // From one GPU to another, what counts is the kernel.
  auto Rank = [](const DeviceTotal &Sum) {
    return std::pair(!Sum.WhyNoTime.empty(),
                     Sum.BaselineKernel > 0 ? Sum.Time.Kernel : Sum.Time.Total);
  };
  llvm::stable_sort(Totals, [&](auto &A, auto &B) { return Rank(A) < Rank(B); });
  return Totals;
}

Table devicesTable(llvm::ArrayRef<DeviceTotal> Ranked, const std::string &Baseline) {
  Table Cells{{{"device"},
               {"total", Number},
               {"copies", Number},
               {"launch", Number},
               {"kernel", Number},
               {"against the host", Number},
               {"kernel vs " + Baseline, Number},
               {"kernel bound by"}}};
  for (const auto &[Device, T, BaselineKernel, WhyNoTime] : Ranked) {
    if (!WhyNoTime.empty())
      Cells.Rows.push_back({Device, "", "", "", "", "", "", "no time: " + WhyNoTime});
    else
      Cells.Rows.push_back({Device, seconds(T.Total), seconds(T.Transfer), seconds(T.Overhead),
                            seconds(T.Kernel), factor(T.speedup()),
                            BaselineKernel > 0 ? factor(BaselineKernel / T.Kernel) : "",
                            labelOf(T.BoundBy).str()});
  }
  Cells.prune();
  return Cells;
}

} // namespace offload::report
