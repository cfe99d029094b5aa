//===- Sections.cpp - Whole calls, devices, statistics and notes ----------===//

#include "analyzer/report/Sections.h"

#include "analyzer/report/Tables.h"
#include "analyzer/report/Wording.h"

namespace offload::report {

using namespace result;

static bool copies(const Function &F) { return !F.DeclaredIn.isZero() || !F.DeclaredOut.isZero(); }

/// A call that launches one region says nothing that the region does not.
static std::vector<const Function *> tellingCalls(const Result &R) {
  std::vector<const Function *> Calls;
  for (const Function &F : R.Functions) {
    const bool Reuses = !F.Launches.Value || *F.Launches.Value > 1;
    const Figure All = F.BytesIn + F.BytesOut;
    if (copies(F) || (Reuses && All.Exactness != Bound::Unknown && !All.isZero()))
      Calls.push_back(&F);
  }
  const auto Rank = [](const Function *F) {
    return std::tuple(copies(*F), F->Name == "main", F->ExcessTransfer.value_or(0),
                      F->BytesIn.Value.value_or(Integer(0)) +
                          F->BytesOut.Value.value_or(Integer(0)));
  };
  llvm::stable_sort(Calls, [&](auto *A, auto *B) { return Rank(A) > Rank(B); });
  return Calls;
}

void addWholeCalls(Page &To, const Result &R, size_t Most) {
  const std::vector<const Function *> Calls = tellingCalls(R);
  Table Cells{{{"where"},
               {"function"},
               {"needs in", true},
               {"needs out", true},
               {"copies in", true},
               {"copies out", true},
               {"launches", true},
               {"time lost", true}}};
  for (const Function *F : Calls)
    Cells.Rows.push_back({F->Where, functionOf(F->Name, F->Instantiation), bytesOf(F->BytesIn),
                          bytesOf(F->BytesOut), copies(*F) ? bytesOf(F->DeclaredIn) : "",
                          copies(*F) ? bytesOf(F->DeclaredOut) : "", countOf(F->Launches),
                          F->ExcessTransfer.value_or(0) > 0 ? seconds(*F->ExcessTransfer) : ""});
  addCutTable(To, &Page::heading, "Whole calls, with data kept on the device between loops",
              std::move(Cells), Most);
}

std::vector<const Region *> deviceBound(const Outline &Regions) {
  std::vector<const Region *> Chosen, Possible;
  for (const Entry &E : Regions.candidates()) {
    const auto Pays = [&](const Estimate &On) {
      return verdictOf(*E.Region, &On) == Verdict::Worth;
    };
    if (E.Moved || E.Region->Offloaded || llvm::any_of(E.Region->Estimates, Pays))
      Chosen.push_back(E.Region);
    if (mayRunOnDevice(E.Judgement))
      Possible.push_back(E.Region);
  }
  return Chosen.empty() ? Possible : Chosen;
}

void addDeviceRanking(Page &To, const Result &R, const Outline &Regions) {
  const std::vector<const Region *> Bound = deviceBound(Regions);
  const std::vector<DeviceTotal> Ranked = rankDevices(Bound, /*AllLaunches=*/true);
  if (Ranked.empty() || (Ranked.size() == 1 && R.Baseline.empty()))
    return;
  To.heading(R.Baseline.empty() ? "Devices, fastest first" : "Devices, fastest kernels first");
  To.paragraph(
      {"For all launches of " + counted(Bound.size(), "region") + ", each with its own copies.",
       Tone::Quiet});
  To.table(devicesTable(Ranked, R.Baseline));
}

void addUnknownReasons(Page &To, const Result &R, size_t Most) {
  Table Cells{{{"regions", true}, {"for example"}, {"reason"}}};
  for (const UnknownReason &Reason : R.UnknownReasons)
    Cells.Rows.push_back({count(Reason.Regions), Reason.Example, Reason.Text});
  addCutTable(To, &Page::heading, "Why bytes are unknown", std::move(Cells), Most);
}

void addStatistics(Page &To, const Outline &Regions) {
  Table Cells{{{"bytes in and out"}, {"regions", true}, {"share", true}}};
  constexpr std::array Labels = {"exact", "an upper bound", "unknown"};
  for (const Bound Exactness : {Bound::Exact, Bound::Upper, Bound::Unknown}) {
    const auto Count = static_cast<double>(llvm::count_if(Regions.all(), [&](const Entry &E) {
      return std::max(E.Region->BytesIn.Exactness, E.Region->BytesOut.Exactness) == Exactness;
    }));
    const auto All = static_cast<double>(std::max<size_t>(Regions.all().size(), 1));
    Cells.Rows.push_back(
        {Labels[static_cast<size_t>(Exactness)], count(Count), percent(Count / All)});
  }
  To.heading("Statistics over all regions, nested ones included");
  To.table(Cells);
}

void addNotes(Page &To, const Result &R) {
  std::vector<Phrase> Notes(R.Notes.begin(), R.Notes.end());
  if (!R.StandInHeaders.empty())
    Notes.emplace_back("the headers of " + listed(R.StandInHeaders) +
                       " were not found, so built-in stand-in headers were used");
  if (!Notes.empty()) {
    To.heading("Notes");
    To.list(Notes);
  }
  if (!R.FailedFiles.empty())
    To.heading("Files that could not be analysed in full");
  for (const FailedFile &Failed : R.FailedFiles) {
    To.paragraph({Failed.File.str(), Tone::Bad});
    To.verbatim(Failed.Message);
  }
}

} // namespace offload::report
