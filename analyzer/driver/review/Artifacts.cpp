#include "analyzer/driver/review/Artifacts.h"

#include "analyzer/driver/Output.h"
#include "analyzer/frontend/commands/InputFile.h"

namespace offload::driver {

namespace {

constexpr int SuggestionsVersion = 1;

llvm::StringRef sourceOf(const result::Result &Report, llvm::StringRef File) {
  const auto Found = std::ranges::find(Report.Sources, File, &result::Source::File);
  return Found == Report.Sources.end() ? llvm::StringRef() : Found->Text;
}

/// A fix as whole lines to replace, which is all that a platform can apply.
std::optional<llvm::json::Object> suggestionFor(const result::Finding &Found,
                                                const result::Result &Report) {
  if (!Found.Repair || Found.Repair->Edits.empty())
    return std::nullopt;
  std::vector<result::Edit> Edits = Found.Repair->Edits;
  std::ranges::stable_sort(Edits, {}, [](const result::Edit &Edit) { return Edit.Where.Begin; });
  const llvm::StringRef File = Edits.front().Where.File;
  const llvm::StringRef Text = sourceOf(Report, File);
  const size_t Begin = Text.rfind('\n', Edits.front().Where.Begin) + 1;

  std::string New;
  size_t Done = Begin;
  for (const result::Edit &Edit : Edits) {
    const size_t End = std::max(Edit.Where.Begin, Edit.Where.End);
    if (Edit.Where.File != File || Edit.Where.Begin < Done || End > Text.size())
      return std::nullopt;
    New += Text.slice(Done, Edit.Where.Begin).str() + Edit.Text;
    Done = End;
  }
  const size_t End = Text.find_first_of("\r\n", Done);
  New += Text.slice(Done, End);
  if (!llvm::json::isUTF8(Text.slice(Begin, End)) || !llvm::json::isUTF8(New))
    return std::nullopt;

  llvm::SmallString<128> Path(Report.Directory);
  llvm::sys::path::append(Path, File);
  llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return llvm::json::Object{
      {"finding", Found.Name},         {"message", Found.Message},
      {"path", std::string(Path)},     {"line", Text.take_front(Begin).count('\n') + 1},
      {"old", Text.slice(Begin, End)}, {"new", std::move(New)}};
}

std::string suggestionsFor(const report::Comparison &Changes) {
  llvm::json::Array List;
  for (const result::Finding *Found : Changes.NewFindings)
    if (auto Suggestion = suggestionFor(*Found, *Changes.After))
      List.push_back(std::move(*Suggestion));
  return llvm::formatv("{0:2}\n",
                       llvm::json::Value(llvm::json::Object{{"version", SuggestionsVersion},
                                                            {"suggestions", std::move(List)}}));
}

} // namespace

llvm::Error writeArtifacts(const report::Comparison &Changes, llvm::StringRef Folder) {
  if (llvm::Error Failure = frontend::makeFolder(Folder))
    return Failure;
  const auto Render = [&](llvm::StringRef Name, const auto &Subject, report::Format As) {
    return writeOutput((Folder + "/" + Name).str(),
                       [&](llvm::raw_ostream &Out) { return report::render(Subject, {As}, Out); });
  };
  if (llvm::Error Failure = Render("summary.md", Changes, report::Format::Markdown))
    return Failure;
  if (llvm::Error Failure = Render("findings.sarif", *Changes.After, report::Format::Sarif))
    return Failure;
  if (llvm::Error Failure =
          Render("code-quality.json", *Changes.After, report::Format::CodeQuality))
    return Failure;
  return writeBytes((Folder + "/suggestions.json").str(), suggestionsFor(Changes));
}

} // namespace offload::driver
