//===- HtmlPage.cpp - A page as HTML, with places linked to the source ----===//

#include "analyzer/report/html/HtmlPage.h"

#include "analyzer/report/Readable.h"
#include "analyzer/report/Wording.h"

namespace offload::report::html {

/// Past this many lines in all, whole files would make the page slow to open.
constexpr size_t MaxWholeLines = 20000;
constexpr unsigned ContextLines = 2, MaxRegionLines = 40;
/// A table of more than twice this many rows starts folded to this many.
constexpr size_t FirstRows = 10;

std::string escape(llvm::StringRef Text) {
  std::string Plain = printable(Text);
  if (Plain.find_first_of("&<>\"") == std::string::npos)
    return Plain;
  std::string Escaped;
  llvm::raw_string_ostream OS(Escaped);
  llvm::printHTMLEscaped(Plain, OS);
  return Escaped;
}

llvm::StringRef classOf(Tone Style) {
  constexpr std::array Classes = {"", "good", "doubt", "bad", "quiet", "code"};
  return Classes[static_cast<size_t>(Style)];
}

ShownLines::ShownLines(const result::Result &R, const Sources &Files) {
  size_t Total = 0;
  for (const result::Source &Given : R.Sources)
    Total += Files.lineCount(Given.File);
  for (const auto &[Index, Given] : llvm::enumerate(R.Sources))
    Shown[Given.File] = {static_cast<unsigned>(Index),
                         llvm::BitVector(Files.lineCount(Given.File) + 1, Total <= MaxWholeLines)};
}

void ShownLines::showPlacesOf(const result::Result &R) {
  for (const result::Region &Item : R.Regions) {
    show(Item.Where, Item.EndLine);
    for (const result::Size &Value : Item.Sizes)
      show(Value.Origin.Where, 0);
  }
  for (const result::Finding &Item : R.Findings) {
    show(Item.Where, 0);
    for (const Remark &Note : Item.Notes)
      show(Note.Where, 0);
  }
}

void ShownLines::show(const Location &Where, unsigned EndLine) {
  const auto Found = Shown.find(Where.File);
  if (Found == Shown.end() || Where.Line >= Found->second.Lines.size())
    return;
  llvm::BitVector &Lines = Found->second.Lines;
  const unsigned Last = std::clamp(EndLine, Where.Line, Where.Line + MaxRegionLines) + ContextLines;
  Lines.set(Where.Line - std::min(Where.Line, ContextLines), std::min(Last + 1, Lines.size()));
}

std::string ShownLines::anchor(const Location &Where) const {
  const auto Found = Shown.find(Where.File);
  if (!Where || Found == Shown.end() || Where.Line >= Found->second.Lines.size() ||
      !Found->second.Lines[Where.Line])
    return "";
  return "s" + std::to_string(Found->second.Index) + "-" + std::to_string(Where.Line);
}

std::string HtmlPage::said(const Phrase &Says) const {
  std::string Text = escape(Says.words()), Place = escape(place(Says.Where));
  if (Says.Style != Tone::Plain && !Text.empty())
    Text = "<span class=\"" + classOf(Says.Style).str() + "\">" + Text + "</span>";
  if (const std::string Anchor = Lines.anchor(Says.Where); !Anchor.empty())
    Place = "<a href=\"#" + Anchor + "\">" + Place + "</a>";
  return Text.empty() || Place.empty() ? Text + Place : Text + " (" + Place + ")";
}

void HtmlPage::heading(const std::string &Title) { OS << "<h3>" << escape(Title) << "</h3>\n"; }
void HtmlPage::caption(const std::string &Title) { OS << "<h4>" << escape(Title) << "</h4>"; }
void HtmlPage::paragraph(const Phrase &Says) { OS << "<p>" << said(Says) << "</p>\n"; }

void HtmlPage::entry(const Location &Where, const Phrase &Title) {
  OS << "<p>" << said(Where) << ": " << said(Title) << "</p>";
}

void HtmlPage::list(llvm::ArrayRef<Phrase> Items) {
  if (Items.empty())
    return;
  OS << "<ul>";
  for (const Phrase &Item : Items)
    OS << "<li>" << said(Item) << "</li>";
  OS << "</ul>\n";
}

void HtmlPage::facts(const Facts &Items) {
  if (Items.empty())
    return;
  OS << "<dl>";
  llvm::StringRef Last;
  for (const auto &[Label, Says] : Items) {
    if (Label != std::exchange(Last, Label))
      OS << "<dt>" << Label << "</dt>";
    OS << "<dd>" << said(Says) << "</dd>";
  }
  OS << "</dl>";
}

void HtmlPage::table(const Table &Cells) {
  // On a phone, a wide table's rows become lines of labelled cells.
  const bool Wide = Cells.Columns.size() > 3, Folded = Cells.Rows.size() > 2 * FirstRows;
  OS << (Wide ? R"(<div class="scroll wide">)" : R"(<div class="scroll">)") << "<table><thead><tr>";
  for (const Table::Column &Column : Cells.Columns)
    OS << (Column.IsNumber ? "<th class=\"n\">" : "<th>") << escape(Column.Title) << "</th>";
  OS << "</tr></thead><tbody>";
  for (const auto &[Index, Row] : llvm::enumerate(Cells.Rows)) {
    OS << (Folded && Index == FirstRows ? R"(</tbody><tbody class="rest" hidden><tr>)" : "<tr>");
    for (const auto &[Cell, Column] : llvm::zip(Row, Cells.Columns)) {
      OS << (Column.IsNumber ? "<td class=\"n\"" : "<td");
      if (Wide && Column.IsNumber && !Cell.Text.empty())
        OS << " title=\"" << escape(Column.Title) << '"';
      OS << '>' << said(Cell) << "</td>";
    }
    OS << "</tr>";
  }
  OS << "</tbody></table></div>";
  if (Folded)
    OS << R"(<button class="scripted unfold">)"
       << counted(Cells.Rows.size() - FirstRows, "more row") << "</button>";
  OS << '\n';
}

std::string HtmlPage::claim(const result::Finding &Found) {
  return llvm::formatv(R"(<b class="level {0}">{0}</b> {1} <span class="code quiet">[{2}]</span>)",
                       nameOf(Found.Level), escape(readable(Found.Message)), escape(Found.Name));
}

void HtmlPage::finding(const result::Finding &Found) {
  OS << "<p>" << said(Found.Where) << ": " << claim(Found) << "</p>";
  list(notesOf(Found));
  if (Found.Repair)
    diff(*Found.Repair);
}

void HtmlPage::diff(const result::Fix &Repair) {
  const std::vector<DiffLine> Diff = Files.diff(Repair);
  if (Diff.empty())
    return;
  OS << "<pre class=\"diff\">";
  for (const DiffLine &Line : Diff) {
    const char *Tag = Line.Mark == '+' ? "ins" : Line.Mark == '-' ? "del" : "span";
    OS << llvm::formatv("<{0}>{1,5} {2} {3}\n</{0}>", Tag,
                        Line.Line ? std::to_string(Line.Line) : "", Line.Mark, escape(Line.Text));
  }
  OS << "</pre>";
}

void HtmlPage::verbatim(llvm::StringRef Text) {
  OS << "<pre>";
  for (const llvm::StringRef Line : llvm::split(Text.rtrim(), '\n'))
    OS << escape(Line.rtrim()) << '\n';
  OS << "</pre>\n";
}

} // namespace offload::report::html
