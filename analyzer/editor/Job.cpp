#include "analyzer/editor/Job.h"
#include "analyzer/driver/Analyze.h"
#include "analyzer/driver/Parse.h"
#include "analyzer/driver/SourceTexts.h"
#include "analyzer/editor/plugin/Handover.h"
#include "analyzer/frontend/commands/Compiler.h"
#include "analyzer/frontend/commands/Database.h"

namespace offload::editor {

namespace path = llvm::sys::path;

llvm::json::Value toJSON(const Request &Asked) {
  llvm::json::Object Others;
  for (const auto &[File, Text] : Asked.OtherBuffers)
    Others[File] = Text;
  return llvm::json::Object{
      {"file", Asked.Shown.File},         {"uri", Asked.Shown.Uri},      {"text", Asked.Shown.Text},
      {"encoding", Asked.Shown.Encoding}, {"others", std::move(Others)}, {"build", Asked.BuildPath},
      {"handover", Asked.Handover},       {"alone", Asked.Alone},        {"loop", Asked.Loop}};
}

bool fromJSON(const llvm::json::Value &Given, Request &Asked, llvm::json::Path At) {
  llvm::json::ObjectMapper ObjectMapper(Given, At);
  return ObjectMapper && ObjectMapper.map("file", Asked.Shown.File) &&
         ObjectMapper.map("uri", Asked.Shown.Uri) && ObjectMapper.map("text", Asked.Shown.Text) &&
         ObjectMapper.map("encoding", Asked.Shown.Encoding) &&
         ObjectMapper.map("others", Asked.OtherBuffers) &&
         ObjectMapper.map("build", Asked.BuildPath) &&
         ObjectMapper.map("handover", Asked.Handover) && ObjectMapper.map("alone", Asked.Alone) &&
         ObjectMapper.map("loop", Asked.Loop);
}

namespace {

program::FileSystemRef withBuffers(const Request &Asked) {
  driver::SourceTexts Buffers = Asked.OtherBuffers;
  Buffers[Asked.Shown.File] = Asked.Shown.Text;
  return driver::overlaySources(Buffers);
}

/// The plugin's summary, if clangd parsed this text as the command line would.
std::vector<driver::Summary> summarizeBuffer(driver::Project Own, const Request &Asked) {
  if (!Asked.Handover.empty() && Own.Commands.size() == 1 &&
      Own.Commands.front().Lang <= frontend::Language::Cxx) {
    auto Has = [&](llvm::StringRef Flag) {
      return llvm::is_contained(Own.Commands.front().Flags, Flag);
    };
    const std::string Answer =
        answerPath(requestPath(Asked.Handover, Asked.Shown.File, Asked.Shown.Text), Has("-fopenmp"),
                   Has("-fopenacc"));
    if (llvm::sys::fs::exists(Answer))
      return {driver::Summary::load(Answer)};
  }
  Own.Cache.reset(); // It would fill up with every keystroke.
  return driver::summarizeProject(Own, withBuffers(Asked));
}

llvm::json::Array filesToWatch(llvm::StringRef File, llvm::ArrayRef<frontend::Command> Others) {
  llvm::json::Array Files;
  for (llvm::StringRef Folder = path::parent_path(File); !Folder.empty();
       Folder = path::parent_path(Folder))
    Files.push_back(Folder.str() + "/.offload-estimate.yaml");
  for (const frontend::Command &Other : Others)
    Files.push_back(Other.File);
  return Files;
}

/// The other files of the database that has this one; none if it is a lone file.
driver::Project restOfProject(const driver::Settings &Config, const std::string &File) {
  driver::Options Asking{.BuildPath = Config.BuildPath};
  if (Asking.BuildPath.empty())
    Asking.BuildPath = frontend::Database::search(path::parent_path(File)).value_or("");
  if (Asking.BuildPath.empty())
    return {};
  driver::Project Rest =
      llvm::expectedToStdOptional(driver::openProject(Asking)).value_or(driver::Project());
  llvm::erase_if(Rest.Commands,
                 [&](const frontend::Command &Command) { return Command.File == File; });
  Rest.Failed.clear();
  return Rest;
}

llvm::Expected<llvm::json::Object> offloadLoop(const driver::Project &Opened,
                                               llvm::ArrayRef<driver::Summary> Summaries,
                                               const Request &Asked) {
  const llvm::StringRef Before = llvm::StringRef(Asked.Shown.Text).take_front(*Asked.Loop);
  const Location Loop{.File = intern(Asked.Shown.File),
                      .Line = static_cast<unsigned>(Before.count('\n')) + 1,
                      .Begin = static_cast<unsigned>(Before.size())};
  auto Done =
      driver::rewriteProject(Opened, Summaries, {.All = true, .Only = Loop}, withBuffers(Asked));
  if (!Done)
    return Done.takeError();
  auto Edit = workspaceEdit(Done->Edits, Asked.Shown);
  if (!Edit)
    return llvm::json::Object{
        {"message", "this loop needs edits in other files; use 'offload-estimate rewrite'"}};

  llvm::json::Object Answer;
  std::string Message;
  for (const Remark &Assumption : Done->Edits.empty() ? Done->Refused : Done->Assumptions)
    Message += (Message.empty() ? "" : "; ") + Assumption.Text;
  if (!Done->Edits.empty())
    Answer["edit"] = std::move(*Edit);
  if (!Message.empty())
    Answer["message"] = (Done->Edits.empty() ? "not offloaded: " : "this assumes: ") + Message;
  return Answer;
}

llvm::Expected<llvm::json::Object> analyse(const Request &Asked, driver::Project &Rest) {
  const driver::Options Asking{.Operands = {Asked.Shown.File}, .BuildPath = Asked.BuildPath};
  auto Own = driver::openProject(Asking);
  if (!Own)
    return Own.takeError();
  if (!Asked.Alone)
    Rest = restOfProject(Own->Config, Asked.Shown.File);

  // A header is seen through the files that include it, which instantiate its templates.
  std::vector<driver::Summary> Summaries;
  if (!frontend::isHeader(Asked.Shown.File) || Rest.Commands.empty()) {
    Summaries = summarizeBuffer(*Own, Asked);
    if (!driver::failuresIn(Summaries).empty())
      return llvm::json::Object(); // Half-typed code, which clangd reports.
  }
  llvm::append_range(Summaries, driver::summarizeProject(Rest, withBuffers(Asked)));
  if (Asked.Loop) {
    llvm::append_range(Own->Commands, Rest.Commands);
    return offloadLoop(*Own, Summaries, Asked);
  }
  Own->Config.OnlyFile = Asked.Shown.File;
  Own->Cache.reset();
  auto Done = driver::analyzeSummaries(*Own, Summaries);
  if (!Done)
    return Done.takeError();
  return annotate(*Done, Asked.Shown);
}

} // namespace

llvm::json::Object runJob(const Request &Asked) {
  driver::Project Rest;
  auto Analysed = analyse(Asked, Rest);
  llvm::json::Object Answer =
      Analysed ? std::move(*Analysed)
               : annotateFailure(llvm::toString(Analysed.takeError()), Asked.Shown);
  Answer["watch"] = filesToWatch(Asked.Shown.File, Rest.Commands);
  return Answer;
}

} // namespace offload::editor
