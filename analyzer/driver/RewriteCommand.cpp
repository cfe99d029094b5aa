#include "analyzer/driver/RewriteCommand.h"

#include "analyzer/advice/rewrite/Patch.h"
#include "analyzer/driver/Analyze.h"
#include "analyzer/driver/Drafts.h"
#include "analyzer/driver/Messages.h"
#include "analyzer/driver/Output.h"
#include "analyzer/driver/Parse.h"
#include "analyzer/driver/Verify.h"
#include "analyzer/frontend/commands/InputFile.h"
#include "analyzer/report/Units.h"

namespace offload::driver {
namespace {

/// A file that was not named may call those that were. Its own loops stay as they are.
llvm::Error addRestOfDatabase(const Options &Asked, Project &Opened, std::vector<Location> &Added) {
  if (Opened.Config.BuildPath.empty() || Asked.Operands.empty())
    return llvm::Error::success();
  Options Everything = Asked;
  Everything.Operands.clear();
  Everything.BuildPath = Opened.Config.BuildPath;
  auto Whole = openProject(Everything);
  if (!Whole)
    return Whole.takeError();
  for (frontend::Command &Other : Whole->Commands)
    if (std::ranges::find(Opened.Commands, Other.File, &frontend::Command::File) ==
        Opened.Commands.end())
      Added.push_back({intern(Opened.Commands.emplace_back(std::move(Other)).File)});
  return llvm::Error::success();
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
  if (!Whole.TimeNow)
    return "no times without sizes";
  return report::seconds(*Whole.TimeNow) + " now, " + report::seconds(*Whole.TimeAfter) + " after" +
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
          << amountOf(Plan.Launches) << (Plan.Launches.Value == 1 ? " launch\n" : " launches\n");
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
  advice::PlanRequest Request{.FromReported = !Opened->Config.Functions.empty(), .All = Asked.All};
  if (llvm::Error Failure = addRestOfDatabase(Asked, *Opened, Request.Withheld))
    return Failure;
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
  advice::Rewrite Port;
  if (llvm::Error Failure =
          rewriteProject(*Opened, Summaries, Request, sourceFileSystem()).moveInto(Port))
    return Failure;
  Drafts Files;
  if (llvm::Error Failure = makeDrafts(*Opened, Summaries, Port).moveInto(Files))
    return Failure;
  if (llvm::Error Failure = checkCompiles(*Opened, Files))
    return Failure;

  std::optional<MeasuredCopies> Measured;
  if (Asked.Verify && !Port.Edits.empty())
    if (llvm::Error Failure = verifyEdits(*Opened, editedTexts(Files)).moveInto(Measured))
      return Failure;

  auto PrintPatch = [&](llvm::raw_ostream &Out) {
    for (const auto &[Path, File] : Files)
      if (const std::string Name = frontend::displayPath(Path); !File.Edits.empty())
        Out << advice::rewrite::unifiedDiff(llvm::sys::path::relative_path(Name), File.Original,
                                            File.Edits);
    return llvm::Error::success();
  };
  if (llvm::Error Failure = Asked.Diff ? writeOutput(Asked.OutputPath, PrintPatch)
                                       : saveDrafts(Files, Asked.OutputPath, Asked.Force))
    return Failure;
  llvm::raw_ostream &Shown = Asked.Diff ? llvm::errs() : llvm::outs();
  llvm::raw_ostream &Out = Asked.Quiet ? llvm::nulls() : Shown;
  printAccount(Port, Asked, Out);
  if (Measured)
    Out << "verified: " << Measured->text() << "\n";
  return ExitStatus::Success;
}

} // namespace offload::driver
