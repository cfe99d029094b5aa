#include "analyzer/editor/Annotations.h"
#include "analyzer/report/Outline.h"
#include "analyzer/report/Readable.h"
#include "analyzer/report/RegionFacts.h"
#include "analyzer/report/Report.h"
#include "analyzer/report/Units.h"
#include "analyzer/report/Wording.h"

#include "llvm/Support/LSP/Protocol.h"

namespace offload::editor {

using llvm::json::Array;
using llvm::json::Object;
using result::validText;

namespace {

constexpr llvm::StringLiteral SourceName = "offload-estimate";

int lspSeverity(result::Severity Level) {
  constexpr int Error = 1, Warning = 2, Information = 3;
  if (Level == result::Severity::Remark)
    return Information;
  return Level == result::Severity::Error ? Error : Warning;
}

std::string shortBytes(const result::Figure &Bytes) {
  if (Bytes.Exactness == Bound::Unknown)
    return "? bytes";
  constexpr size_t Longest = 30;
  const std::string Formula = report::readable(Bytes.Formula);
  if (!Bytes.Value && Formula.size() > Longest)
    return "? bytes";
  return (Bytes.Exactness == Bound::Upper ? "<= " : "") +
         (Bytes.Value ? report::bytes(toDouble(*Bytes.Value)) : Formula + " bytes");
}

/// "4.0 MB in, 4.0 MB out, 3.1x on h100-sxm". Offloaded code leads with its time as written.
std::string hintFor(const report::Entry &Entry) {
  std::string Label =
      shortBytes(Entry.Region->BytesIn) + " in, " + shortBytes(Entry.Region->BytesOut) + " out";
  if (Entry.Region->Offloaded) {
    const std::optional<double> Time = report::launchAsWritten(Entry.On);
    return Time ? report::seconds(*Time) + " as written on " + Entry.On->Device + "; needs " + Label
                : Label;
  }
  if (!result::mayRunOnDevice(Entry.Judgement))
    return Label +
           (Entry.Judgement == result::Verdict::Serial ? ", serial" : ", cannot be offloaded");
  if (Entry.times())
    Label += ", " + report::factor(Entry.times()->speedup()) + " on " + Entry.On->Device;
  return Label;
}

class Annotator {
public:
  explicit Annotator(const Buffer &Shown) : Shown(Shown), Places(Shown.Text, Shown.Encoding) {}

  void addFinding(const result::Finding &Found) {
    Array Related;
    std::string Message = report::readable(Found.Message);
    if (const std::string Cost = report::costOf(Found); !Cost.empty())
      Message += "; " + Cost;
    for (const Remark &Note : Found.Notes) {
      auto Uri = llvm::lsp::URIForFile::fromFile(Note.Where ? Note.Where.File : Shown.File);
      if (!llvm::errorToBool(Uri.takeError()))
        Related.push_back(
            Object{{"location", Object{{"uri", Uri->uri().str()},
                                       {"range", rangeOf(Note.Where ? Note.Where : Found.Where)}}},
                   {"message", validText(report::readable(Note.Text))}});
    }
    const Object Diagnostic{{"range", rangeOf(Found.Where)},
                            {"severity", lspSeverity(Found.Level)},
                            {"code", Found.Name},
                            {"source", SourceName},
                            {"message", validText(Message)},
                            {"relatedInformation", std::move(Related)}};
    Diagnostics.push_back(Object(Diagnostic));
    if (Found.Repair)
      addAction(*Found.Repair, rangeOf(Found.Where),
                Object{{"kind", "quickfix"},
                       {"isPreferred", true},
                       {"diagnostics", Array{Object(Diagnostic)}}});
  }

  void addRegion(const result::Result &Whole, const report::Entry &Entry) {
    const size_t Begin = Entry.Region->Where.Begin;
    const size_t End = endOfContinuedLine(Begin);
    if (Entry.Plays == report::Entry::Role::Candidate)
      Hints.push_back(Object{{"position", Places.at(End)},
                             {"label", validText(hintFor(Entry))},
                             {"paddingLeft", true}});

    if (!Entry.Region->Offloaded && report::isParallel(*Entry.Region) &&
        Entry.Region->Blockers.empty())
      addOffloadAction(Entry.Region->Where, Places.range(Begin, End));

    std::string Working;
    llvm::raw_string_ostream Out(Working);
    if (llvm::errorToBool(report::render(Whole, {.Explain = Entry.Region->Id}, Out)))
      return;
    Hovers.push_back(Object{{"range", Places.range(Begin, End)}, {"text", validText(Working)}});
  }

  void addMessage(const std::string &Message) {
    Diagnostics.push_back(Object{{"range", Places.range(0, 0)},
                                 {"severity", lspSeverity(result::Severity::Warning)},
                                 {"source", SourceName},
                                 {"message", validText(Message)}});
  }

  Object finish() {
    return Object{{"diagnostics", std::move(Diagnostics)},
                  {"hints", std::move(Hints)},
                  {"hovers", std::move(Hovers)},
                  {"actions", std::move(Actions)}};
  }

private:
  void addAction(const result::Fix &Change, Object Range, Object Action) {
    auto Edit = workspaceEdit(Change.Edits, Shown);
    if (!Edit)
      return;
    Action["title"] = validText(Change.Title);
    Action["edit"] = std::move(*Edit);
    Actions.push_back(Object{{"range", std::move(Range)}, {"action", std::move(Action)}});
  }

  /// Its edits take a plan and a parse, so they are only made when it is chosen.
  void addOffloadAction(const Location &Loop, Object Range) {
    constexpr llvm::StringLiteral Title = "offload this loop with OpenMP";
    Object Command{
        {"title", Title}, {"command", OffloadCommand}, {"arguments", Array{Shown.Uri, Loop.Begin}}};
    Actions.push_back(
        Object{{"range", std::move(Range)},
               {"action",
                Object{{"title", Title}, {"kind", "refactor"}, {"command", std::move(Command)}}}});
  }

  /// The first line of \p Where. In another file, whose text is not at hand, the start of its line.
  Object rangeOf(const Location &Where) const {
    if (Where.File == Shown.File) {
      const size_t LineEnd = Places.endOfLine(Where.Begin);
      return Places.range(Where.Begin,
                          Where.End > Where.Begin ? std::min<size_t>(Where.End, LineEnd) : LineEnd);
    }
    const Object Start{{"line", std::max(Where.Line, 1U) - 1}, {"character", 0}};
    return Object{{"start", Object(Start)}, {"end", Object(Start)}};
  }

  /// A directive goes on past each line that ends in a backslash.
  size_t endOfContinuedLine(size_t Offset) const {
    size_t End = Places.endOfLine(Offset);
    while (End > 0 && Shown.Text[End - 1] == '\\' && End < Shown.Text.size())
      End = Places.endOfLine(Shown.Text.find('\n', End) + 1);
    return End;
  }

  const Buffer &Shown;
  Positions Places;
  Array Diagnostics, Hints, Hovers, Actions;
};

} // namespace

std::optional<Object> workspaceEdit(llvm::ArrayRef<result::Edit> Edits, const Buffer &Shown) {
  const Positions Places(Shown.Text, Shown.Encoding);
  Array Changes;
  for (const result::Edit &Edit : Edits) {
    if (Edit.Where.File != Shown.File)
      return std::nullopt;
    Changes.push_back(Object{
        {"range", Places.range(Edit.Where.Begin, std::max(Edit.Where.Begin, Edit.Where.End))},
        {"newText", validText(Edit.Text)}});
  }
  return Object{{"changes", Object{{Shown.Uri, std::move(Changes)}}}};
}

Object annotate(const driver::Outcome &Done, const Buffer &Shown) {
  Annotator Made(Shown);
  for (const result::Finding &Found : Done.Report.Findings)
    if (Found.Where.File == Shown.File)
      Made.addFinding(Found);
  const report::Outline Ranked(Done.Report);
  for (const report::Entry &Entry : Ranked.all())
    if (Entry.Region->Where.File == Shown.File)
      Made.addRegion(Done.Report, Entry);
  return Made.finish();
}

Object annotateFailure(const std::string &Message, const Buffer &Shown) {
  Annotator Made(Shown);
  Made.addMessage(Message);
  return Made.finish();
}

} // namespace offload::editor
