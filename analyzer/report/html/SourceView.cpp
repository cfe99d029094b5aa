//===- SourceView.cpp - The source, with figures and findings -------------===//

#include "analyzer/report/RegionFacts.h"
#include "analyzer/report/Wording.h"
#include "analyzer/report/html/Parts.h"

namespace offload::report::html {

/// Up to this many lines in all, the files start unfolded, or at least parsed and searchable.
constexpr size_t MaxOpenLines = 600, MaxParsedLines = 5000;

/// By file and line, the markup of each note and the states in which it holds.
using Annotations =
    std::map<std::pair<llvm::StringRef, unsigned>, std::map<std::string, std::string>>;

static std::string noteOn(const RegionShare &Row, size_t Index) {
  const Entry &E = *Row.Subject;
  const result::Region &R = *E.Region;
  std::string Says = transferOf(R.BytesIn, R.BytesOut);
  if (Row.Now && Row.Offloaded)
    Says += "; " + seconds(*Row.Now) + " now and " + seconds(*Row.Offloaded) + " in the port";
  else if (Row.Now && R.Offloaded)
    Says += "; " + seconds(*Row.Now) + " in all on " + (E.On ? E.On->Device : "the device");
  else if (E.times() && mayRunOnDevice(E.Judgement) && !R.Offloaded)
    Says += "; " + comparedTo(E.times()->speedup()) + " on " + E.On->Device + " than on all cores";
  return llvm::formatv(R"(<a href="#r{0}">{1}</a>: {2})", Index, shortVerdict(E).Text,
                       escape(Says));
}

static Annotations annotate(const States &All) {
  Annotations Notes;
  for (const State &Shown : All.All) {
    const auto Add = [&](const Location &Where, const std::string &Markup) {
      Notes[{Where.File, Where.Line}][Markup] += Shown.key() + " ";
    };
    for (const auto &[Index, Row] : llvm::enumerate(Shown.Ranked.Rows))
      if (Row.Subject->Plays != Entry::Role::Within)
        Add(Row.Subject->Region->Where, noteOn(Row, Index));
    for (const auto &[Index, Found] : llvm::enumerate(Shown.Run.Findings))
      Add(Found.Where, llvm::formatv(R"({0} <a href="#f{1}">{2}</a>)", HtmlPage::claim(Found),
                                     Index, Found.Repair ? "see the fix" : "details"));
  }
  return Notes;
}

void writeSources(const States &All, const Sources &Files, const ShownLines &Lines, HtmlPage &To) {
  llvm::raw_ostream &OS = To.out();
  const Annotations Notes = annotate(All);
  const std::string First = All.All.front().key() + " ";
  size_t Total = 0;
  for (const result::Source &File : All.Asked.Sources)
    Total += Files.lineCount(File.File);
  const bool Open = Total <= MaxOpenLines, Deferred = Total > MaxParsedLines;
  for (const result::Source &File : All.Asked.Sources) {
    OS << (Open ? "<details open>" : "<details>") << "<summary>" << escape(File.File)
       << "</summary>" << (Deferred ? "<noscript>" : "") << "<ol class=\"source\">\n";
    unsigned Previous = 0;
    for (unsigned Line = 1, Last = Files.lineCount(File.File); Line <= Last; ++Line) {
      const std::string Anchor = Lines.anchor({File.File, Line});
      if (Anchor.empty())
        continue;
      OS << "<li id=\"" << Anchor << '"';
      if (std::exchange(Previous, Line) + 1 != Line)
        OS << " value=\"" << Line << '"';
      OS << '>' << escape(Files.line(File.File, Line));
      if (const auto Note = Notes.find({File.File, Line}); Note != Notes.end())
        for (const auto &[Markup, Keys] : Note->second)
          OS << R"(<p class="note" data-states=")" << Keys
             << (Keys.starts_with(First) ? "\">" : "\" hidden>") << Markup << "</p>";
      OS << "</li>\n";
    }
    OS << "</ol>" << (Deferred ? "</noscript>" : "") << "</details>\n";
  }
}

} // namespace offload::report::html
