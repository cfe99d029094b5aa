//===- SourceView.cpp - The source, with figures and findings -------------===//

#include "analyzer/report/RegionFacts.h"
#include "analyzer/report/Wording.h"
#include "analyzer/report/html/Parts.h"

namespace offload::report::html {

/// Up to this many lines in all, the files start unfolded, or at least parsed and searchable.
constexpr size_t MaxOpenLines = 600, MaxParsedLines = 5000;

/// Markup to put under each line, by file and line.
using Annotations = std::map<std::pair<llvm::StringRef, unsigned>, std::string>;

static Annotations annotate(const Report &Whole) {
  Annotations Notes;
  for (const auto &[Index, E] : llvm::enumerate(Whole.regions().all())) {
    if (E.Plays == Entry::Role::Within)
      continue;
    const result::Region &R = *E.Region;
    const bool Timed = E.times() && mayRunOnDevice(E.Judgement);
    Notes[{R.Where.File, R.Where.Line}] += llvm::formatv(
        R"(<p class="note"><a href="#r{0}">{1}</a>: {2}{3}</p>)", Index, shortVerdict(E, E.On).Text,
        escape(transferOf(R.BytesIn, R.BytesOut)),
        Timed ? escape("; speed-up " + factor(E.times()->speedup()) + " on " + E.On->Device) : "");
  }
  for (const auto &[Index, Found] : llvm::enumerate(Whole.R.Findings))
    Notes[{Found.Where.File, Found.Where.Line}] +=
        llvm::formatv(R"(<p class="note">{0} <a href="#f{1}">{2}</a></p>)", HtmlPage::claim(Found),
                      Index, Found.Repair ? "see the fix" : "details");
  return Notes;
}

void writeSources(const Report &Whole, HtmlPage &To) {
  llvm::raw_ostream &OS = To.out();
  const Annotations Notes = annotate(Whole);
  size_t Total = 0;
  for (const result::Source &File : Whole.R.Sources)
    Total += Whole.Files.lineCount(File.File);
  const bool Open = Total <= MaxOpenLines, Deferred = Total > MaxParsedLines;
  for (const result::Source &File : Whole.R.Sources) {
    OS << (Open ? "<details open>" : "<details>") << "<summary>" << escape(File.File)
       << "</summary>" << (Deferred ? "<noscript>" : "") << "<ol class=\"source\">\n";
    unsigned Previous = 0;
    for (unsigned Line = 1, Last = Whole.Files.lineCount(File.File); Line <= Last; ++Line) {
      const std::string Anchor = Whole.Lines.anchor({File.File, Line});
      if (Anchor.empty())
        continue;
      OS << "<li id=\"" << Anchor << '"';
      if (std::exchange(Previous, Line) + 1 != Line)
        OS << " value=\"" << Line << '"';
      OS << '>' << escape(Whole.Files.line(File.File, Line));
      if (const auto Note = Notes.find({File.File, Line}); Note != Notes.end())
        OS << Note->second;
      OS << "</li>\n";
    }
    OS << "</ol>" << (Deferred ? "</noscript>" : "") << "</details>\n";
  }
}

} // namespace offload::report::html
