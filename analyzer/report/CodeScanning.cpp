//===- CodeScanning.cpp - Findings for GitHub and GitLab ------------------===//
//
// SARIF 2.1.0 and GitLab's Code Quality report. Both name files from the top
// of the repository and know a finding again by a fingerprint.
//
//===----------------------------------------------------------------------===//

#include "analyzer/report/Formats.h"
#include "analyzer/report/Readable.h"
#include "analyzer/report/Wording.h"
#include "analyzer/result/FindingKinds.h"

#include "llvm/Support/BLAKE3.h"

namespace offload::report {
namespace {

using namespace result;
using llvm::json::Array;
using llvm::json::Object;

/// GitHub refuses a run with more results, and a result with more locations.
constexpr size_t MaxResults = 25000;
constexpr size_t MaxRelatedLocations = 100;

std::string repositoryPath(const Result &R, llvm::StringRef File) {
  llvm::SmallString<128> Path(File.starts_with("/") ? "" : R.Directory);
  llvm::sys::path::append(Path, File);
  llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return std::string(Path);
}

/// These leave out lines and figures, so moving code or changing a size keeps them.
llvm::DenseMap<const Finding *, std::string> fingerprints(const Result &R) {
  llvm::DenseMap<const Finding *, std::string> Prints;
  llvm::StringMap<unsigned> Seen;
  for (const Finding &F : R.Findings) {
    const std::string Key =
        llvm::join_items('\n', F.Name, repositoryPath(R, F.Where.File), F.Function, F.Subject);
    const std::string Nth = Key + '\n' + std::to_string(Seen[Key]++);
    Prints[&F] =
        llvm::toHex(llvm::BLAKE3::hash<16>(llvm::arrayRefFromStringRef(Nth)), /*LowerCase=*/true);
  }
  return Prints;
}

std::string withCost(const Finding &F) {
  const std::string Cost = costOf(F);
  return readable(F.Message) + (Cost.empty() ? "" : "; this " + Cost);
}

const char *levelOf(Severity Level) {
  return Level == Severity::Error ? "error" : Level == Severity::Warning ? "warning" : "note";
}

/// In SARIF, "[text](target)" is a link and "{0}" a placeholder.
Object message(llvm::StringRef Text) {
  std::string Escaped;
  for (const char C : validText(Text)) {
    if (C == '(' && Escaped.ends_with("]"))
      Escaped += ' ';
    Escaped.append(C == '{' || C == '}' ? 2 : 1, C);
  }
  return Object{{"text", std::move(Escaped)}};
}

Object rule(const FindingKind &Kind) {
  const bool IsDefect = Kind.Kind == FindingKind::Group::Defect;
  return Object{
      {"id", Kind.Name},
      {"name", Kind.Name},
      {"shortDescription", message(Kind.Summary)},
      {"fullDescription", message(Kind.Help)},
      {"help", message((Kind.Summary + ". " + Kind.Help).str())},
      {"defaultConfiguration", Object{{"level", levelOf(Kind.Level)}}},
      {"properties", Object{{"tags", Array{"offload", IsDefect ? "correctness" : "performance"}}}}};
}

class SarifWriter {
public:
  explicit SarifWriter(const Result &R) : R(R), Files(R), Prints(fingerprints(R)) {}

  Object run(llvm::ArrayRef<const Finding *> Findings) const {
    Array Rules, Results;
    for (const FindingKind &Kind : findingKinds())
      Rules.push_back(rule(Kind));
    for (const Finding *F : Findings.take_front(MaxResults))
      Results.push_back(result(*F));
    Object Driver{
        {"name", "offload-estimate"}, {"version", R.ToolVersion}, {"rules", std::move(Rules)}};
    return Object{{"tool", Object{{"driver", std::move(Driver)}}},
                  {"columnKind", "unicodeCodePoints"},
                  {"invocations", Array{invocation(Findings.size())}},
                  {"results", std::move(Results)}};
  }

private:
  Object invocation(size_t Findings) const {
    Array Notices;
    for (const FailedFile &Failed : R.FailedFiles)
      Notices.push_back(Object{{"level", "error"},
                               {"message", message(Failed.Message)},
                               {"locations", Array{location({Failed.File})}}});
    if (Findings > MaxResults)
      Notices.push_back(Object{
          {"level", "warning"},
          {"message", message(counted(Findings - MaxResults, "lesser finding") + " left out")}});
    return Object{{"executionSuccessful", R.FailedFiles.empty()},
                  {"toolExecutionNotifications", std::move(Notices)}};
  }

  Object artifact(llvm::StringRef File) const {
    std::string Uri;
    for (const unsigned char C : repositoryPath(R, File)) {
      if (llvm::isAlnum(C) || llvm::StringRef("/-._~").contains(C))
        Uri += static_cast<char>(C);
      else
        Uri += "%" + llvm::utohexstr(C, /*LowerCase=*/false, /*Width=*/2);
    }
    if (Uri.starts_with("/"))
      return Object{{"uri", "file://" + Uri}};
    return Object{{"uri", Uri}, {"uriBaseId", "%SRCROOT%"}};
  }

  /// An empty range is a place to insert at if \p KeepEmpty, and else runs to the line's end.
  Object region(const Location &Where, bool KeepEmpty) const {
    const auto Span = Files.span(Where);
    if (!Span)
      return KeepEmpty ? Object{{"byteOffset", Where.Begin},
                                {"byteLength", std::max(Where.End, Where.Begin) - Where.Begin}}
                       : Object{{"startLine", Where.Line}};
    const auto [Start, End] = *Span;
    Object Range{{"startLine", Start.Line}, {"startColumn", Start.Column}};
    if (KeepEmpty || Where.End > Where.Begin) {
      Range["endLine"] = End.Line;
      Range["endColumn"] = End.Column;
    }
    return Range;
  }

  Object location(const Location &Where) const {
    Object Physical{{"artifactLocation", artifact(Where.File)}};
    if (Where)
      Physical["region"] = region(Where, /*KeepEmpty=*/false);
    return Object{{"physicalLocation", std::move(Physical)}};
  }

  Object fix(const Fix &Repair) const {
    std::map<llvm::StringRef, Array> ByFile;
    for (const Edit &Change : Repair.Edits)
      ByFile[Change.Where.File].push_back(
          Object{{"deletedRegion", region(Change.Where, /*KeepEmpty=*/true)},
                 {"insertedContent", Object{{"text", validText(Change.Text)}}}});
    Array Changes;
    for (auto &[File, Replacements] : ByFile)
      Changes.push_back(
          Object{{"artifactLocation", artifact(File)}, {"replacements", std::move(Replacements)}});
    return Object{{"description", message(Repair.Title)}, {"artifactChanges", std::move(Changes)}};
  }

  Object result(const Finding &F) const {
    std::string Text = withCost(F);
    Array Related;
    for (const Remark &Note : F.Notes) {
      if (!Note.Where) {
        Text += "; " + readable(Note.Text);
      } else if (Related.size() < MaxRelatedLocations) {
        Object Place = location({Note.Where.File, Note.Where.Line, Note.Where.Column});
        Place["id"] = Related.size() + 1;
        Place["message"] = message(readable(Note.Text));
        Related.push_back(std::move(Place));
      }
    }
    Object Entry{{"ruleId", validText(F.Name)},
                 {"level", levelOf(F.Level)},
                 {"message", message(Text)},
                 {"locations", Array{location(F.Where)}},
                 {"relatedLocations", std::move(Related)},
                 {"partialFingerprints", Object{{"offloadEstimate/v1", Prints.lookup(&F)}}}};
    if (const FindingKind *Kind = findingKind(F.Name))
      Entry["ruleIndex"] = Kind - findingKinds().data();
    if (F.Repair && !F.Repair->Edits.empty())
      Entry["fixes"] = Array{fix(*F.Repair)};
    return Entry;
  }

  const Result &R;
  Sources Files;
  llvm::DenseMap<const Finding *, std::string> Prints;
};

void print(const llvm::json::Value &Document, llvm::raw_ostream &OS) {
  llvm::json::OStream(OS, 1).value(Document);
  OS << '\n';
}

} // namespace

void writeSarif(const Result &R, llvm::ArrayRef<const Finding *> Findings, llvm::raw_ostream &OS) {
  print(Object{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
               {"version", "2.1.0"},
               {"runs", Array{SarifWriter(R).run(Findings)}}},
        OS);
}

void writeCodeQuality(const Result &R, llvm::ArrayRef<const Finding *> Findings,
                      llvm::raw_ostream &OS) {
  constexpr std::array Severities = {"info", "major", "critical"};
  const auto Prints = fingerprints(R);
  Array Issues;
  for (const Finding *F : Findings)
    Issues.push_back(
        Object{{"check_name", validText(F->Name)},
               {"description", validText(withCost(*F))},
               {"fingerprint", Prints.lookup(F)},
               {"severity", Severities[static_cast<size_t>(F->Level)]},
               {"location", Object{{"path", validText(repositoryPath(R, F->Where.File))},
                                   {"lines", Object{{"begin", std::max(F->Where.Line, 1U)}}}}}});
  print(std::move(Issues), OS);
}

} // namespace offload::report
