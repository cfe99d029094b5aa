#include "analyzer/driver/RewriteCommand.h"

#include "analyzer/driver/Analyze.h"
#include "analyzer/driver/Drafts.h"
#include "analyzer/driver/Messages.h"
#include "analyzer/driver/Output.h"
#include "analyzer/driver/Parse.h"
#include "analyzer/frontend/commands/InputFile.h"
#include "analyzer/report/Units.h"

namespace offload::driver {
namespace {

/// Each analyses the program twice.
constexpr unsigned MaxAttempts = 6;

struct CheckedPort {
  advice::Rewrite Port;
  Drafts Files;
};

/// Leaves loops on the host until the check of the result finds no defect.
llvm::Expected<CheckedPort> makeCheckedPort(const Project &Opened,
                                            llvm::ArrayRef<Summary> Summaries, bool All) {
  advice::PlanRequest Asked{.FromReported = !Opened.Config.Functions.empty(), .All = All};
  for (unsigned Attempt = 0; Attempt < MaxAttempts; ++Attempt) {
    auto Port = rewriteProject(Opened, Summaries, Asked, sourceFileSystem());
    if (!Port)
      return Port.takeError();
    auto Files = makeDrafts(Opened, Summaries, *Port);
    if (!Files)
      return Files.takeError();
    auto Faulty =
        Port->Offloaded.empty() ? std::vector<Remark>() : findFaultyLoops(Opened, *Files, *Port);
    if (!Faulty)
      return Faulty.takeError();
    if (Faulty->empty())
      return CheckedPort{std::move(*Port), std::move(*Files)};
    llvm::append_range(Asked.Withheld, *Faulty);
  }
  return llvm::createStringError("nothing was written, since " + Asked.Withheld.back().Text);
}

std::string at(const Location &Where) {
  return frontend::displayPath(Where.File) + ":" + std::to_string(Where.Line) + ": ";
}

/// Nobody reads a longer formula.
constexpr size_t MaxFormulaLength = 60;

std::string amountOf(const result::Figure &Count) {
  if (Count.Exactness == Bound::Unknown)
    return "unknown";
  if (!Count.Value && Count.Formula.size() > MaxFormulaLength)
    return "size-dependent";
  return (Count.Exactness == Bound::Exact ? "" : "at most ") +
         (Count.Value ? report::count(toDouble(*Count.Value)) : Count.Formula);
}

std::string timesOf(const result::Plan &Whole) {
  if (Whole.PricedLoops == 0)
    return "no times without sizes";
  return report::seconds(Whole.TimeNow) + " now, " + report::seconds(Whole.TimeAfter) + " after" +
         (Whole.Unpriced.empty()
              ? ""
              : " (leaving out " + report::counted(Whole.Unpriced.size(), "part") +
                    " that could not be priced)");
}

void printAccount(const advice::Rewrite &Port, const Options &Asked, llvm::raw_ostream &Out) {
  for (const Remark &Note : Port.Offloaded)
    Out << at(Note.Where) << "offloaded, in '" << Note.Text << "'\n";
  for (const Remark &Note : Port.Refused)
    Out << at(Note.Where) << "left on the host: " << Note.Text << "\n";
  for (const Remark &Assumption : Port.Assumptions)
    Out << at(Assumption.Where) << "assumes: " << Assumption.Text << "\n";
  for (const result::Plan &Plan : Port.Plans)
    if (!Plan.Moves.empty())
      Out << "'" << Plan.Root << "' on " << Plan.Device << ": " << timesOf(Plan) << "; "
          << amountOf(Plan.BytesIn) << " bytes in, " << amountOf(Plan.BytesOut) << " bytes out, "
          << amountOf(Plan.Launches) << " launches\n";
  if (Port.Offloaded.empty())
    Out << (Asked.All ? "No loop is proved safe to offload.\n"
                      : "No loop is worth offloading; --all takes every one that is safe.\n");
}

} // namespace

llvm::Expected<ExitStatus> runRewrite(const Options &Asked) {
  if (!Asked.Diff && Asked.OutputPath.empty())
    return llvm::createStringError("rewrite needs -o FOLDER for the copies, or --diff");
  auto Opened = openProject(Asked);
  if (!Opened)
    return Opened.takeError();
  const std::vector<Summary> Summaries = summarizeProject(*Opened);
  // The code that could not be read may use the data that a scope would keep on the device.
  if (const auto Failed = failuresIn(Summaries); !Failed.empty()) {
    printFailures(Failed);
    return llvm::createStringError("nothing was rewritten, since not every file could be analysed");
  }
  if (!Opened->SummaryFiles.empty())
    return llvm::createStringError("rewrite needs source files; a summary has no text to edit");
  if (Opened->Commands.empty())
    return llvm::createStringError("there is no file to rewrite");
  auto Made = makeCheckedPort(*Opened, Summaries, Asked.All);
  if (!Made)
    return Made.takeError();
  const auto &[Port, Files] = *Made;

  auto PrintPatch = [&](llvm::raw_ostream &Out) {
    for (const auto &[Path, File] : Files)
      if (const std::string Name = frontend::displayPath(Path); !File.Edits.empty())
        Out << advice::rewrite::unifiedDiff(llvm::sys::path::relative_path(Name), File.Original,
                                            File.Edits);
    return llvm::Error::success();
  };
  if (llvm::Error Failure = Asked.Diff ? writeOutput(Asked.OutputPath, PrintPatch)
                                       : saveDrafts(Files, Asked.OutputPath))
    return Failure;
  if (!Asked.Quiet)
    printAccount(Port, Asked, Asked.Diff ? llvm::errs() : llvm::outs());
  return ExitStatus::Success;
}

} // namespace offload::driver
