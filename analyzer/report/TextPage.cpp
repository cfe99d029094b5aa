//===- TextPage.cpp - A page for the terminal -----------------------------===//
//
// Findings and regions open like a compiler's diagnostics, so editors can jump
// to them. Nothing is wrapped: a sentence stays one line for grep.
//
//===----------------------------------------------------------------------===//

#include "analyzer/report/Page.h"
#include "analyzer/report/Readable.h"
#include "analyzer/report/Wording.h"

#include "llvm/Support/Unicode.h"

namespace offload::report {
namespace {

/// Generated code can put a whole file on a line.
constexpr size_t MaxSourceWidth = 160;
/// A longer cell overflows its column rather than widening it for every row.
constexpr size_t MaxColumnWidth = 44;
constexpr unsigned LabelWidth = 10;

constexpr const char *Bold = "1", *Red = "1;31", *Green = "1;32", *Yellow = "1;33",
                     *Magenta = "1;35", *Cyan = "1;36", *Faint = "2";

const char *colourOf(Tone Style) {
  constexpr std::array Colours = {"", Green, Yellow, Red, Faint, ""};
  return Colours[static_cast<size_t>(Style)];
}

size_t widthOf(llvm::StringRef Text) {
  const int Width = llvm::sys::unicode::columnWidthUTF8(Text);
  return Width < 0 ? Text.size() : Width;
}

std::string sourceText(llvm::StringRef Line) {
  return printable(Line.take_front(MaxSourceWidth)) + (Line.size() > MaxSourceWidth ? "..." : "");
}

class TextPage final : public Page {
public:
  TextPage(const Sources &Files, bool Colour, llvm::raw_ostream &OS)
      : Files(Files), Colour(Colour), OS(OS) {}

  void heading(const std::string &Title) override {
    startBlock();
    OS << painted(Title, Bold) << '\n';
    Previous = Block::Heading;
  }

  void entry(const Location &Where, const Phrase &Title) override {
    startBlock();
    OS << painted(prefix(Where), Bold) << said(Title) << '\n';
    sourceLine(Where);
  }

  void caption(const std::string &Title) override { OS << "\n  " << painted(Title, Bold) << '\n'; }

  void paragraph(const Phrase &Says) override {
    if (Previous != Block::Paragraph)
      startBlock();
    OS << said(Says) << '\n';
    Previous = Block::Paragraph;
  }

  void list(llvm::ArrayRef<Phrase> Items) override {
    for (const Phrase &Item : Items)
      OS << "  " << said(Item) << '\n';
    Previous = Block::Other;
  }

  void facts(const Facts &Items) override {
    llvm::StringRef Last;
    for (const auto &[Label, Says] : Items) {
      const llvm::StringRef Shown = Label == Last ? "" : Label;
      OS << "  " << painted(Shown, Faint);
      OS.indent(LabelWidth - std::min<size_t>(Shown.size(), LabelWidth - 1)) << said(Says) << '\n';
      Last = Label;
    }
    Previous = Block::Other;
  }

  void table(const Table &Cells) override {
    std::vector<Phrase> Titles;
    std::vector<size_t> Widths;
    for (const Table::Column &Column : Cells.Columns) {
      Titles.emplace_back(Column.Title, Tone::Quiet);
      Widths.push_back(widthOf(printable(Column.Title)));
    }
    for (const auto &Row : Cells.Rows)
      for (auto [Cell, Width] : llvm::zip(Row, Widths))
        if (const size_t Needed = widthOf(printable(Cell.spelled())); Needed <= MaxColumnWidth)
          Width = std::max(Width, Needed);
    row(Titles, Cells.Columns, Widths);
    for (const auto &Row : Cells.Rows)
      row(Row, Cells.Columns, Widths);
    Previous = Block::Other;
  }

  void finding(const result::Finding &Found) override {
    constexpr std::array Colours = {Cyan, Magenta, Red};
    startBlock();
    OS << painted(prefix(Found.Where), Bold)
       << painted(nameOf(Found.Level).str() + ": ", Colours[static_cast<size_t>(Found.Level)])
       << painted(readable(Found.Message) + " [" + Found.Name + "]", Bold) << '\n';
    if (sourceLine(Found.Where))
      underline(Found.Where);
    for (const Remark &Note : Found.Notes)
      note(Note.Where, "note: ", Note.Text);
    if (const std::string Cost = costOf(Found); !Cost.empty())
      note({}, "note: ", Cost);
    if (!Found.Repair)
      return;
    note({}, "fix: ", Found.Repair->Title);
    for (const DiffLine &Line : Files.diff(*Found.Repair)) {
      const char *Ink = Line.Mark == '+' ? "32" : Line.Mark == '-' ? "31" : "";
      OS << gutter(Line.Line, Line.Mark == ' ' ? '|' : Line.Mark)
         << painted(sourceText(Line.Text), Ink) << '\n';
    }
  }

  void verbatim(llvm::StringRef Text) override {
    for (const llvm::StringRef Line : llvm::split(Text.rtrim(), '\n'))
      OS << "  " << printable(Line.rtrim()) << '\n';
    Previous = Block::Other;
  }

private:
  void startBlock() {
    if (Previous != Block::Heading)
      OS << '\n';
    Previous = Block::Other;
  }

  std::string painted(llvm::StringRef Text, llvm::StringRef Ink) const {
    if (!Colour || Ink.empty() || Text.empty())
      return printable(Text);
    return "\033[" + Ink.str() + "m" + printable(Text) + "\033[0m";
  }

  std::string said(const Phrase &Says) const {
    return painted(Says.spelled(), colourOf(Says.Style));
  }

  static std::string prefix(const Location &Where) {
    if (!Where)
      return Where.File.empty() ? "" : Where.File.str() + ": ";
    return place(Where) + (Where.Column ? ":" + std::to_string(Where.Column) : "") + ": ";
  }

  std::string gutter(unsigned Line, char Mark) const {
    const std::string Number = Line ? std::to_string(Line) : "";
    return painted(llvm::formatv("{0,5} {1} ", Number, Mark).str(), Faint);
  }

  bool sourceLine(const Location &Where) {
    const llvm::StringRef Line = Files.line(Where.File, Where.Line);
    if (!Line.empty())
      OS << gutter(Where.Line, '|') << sourceText(Line) << '\n';
    return !Line.empty();
  }

  void underline(const Location &Where) {
    const llvm::StringRef Line = Files.line(Where.File, Where.Line).take_front(MaxSourceWidth);
    if (Where.Column == 0 || Where.Column > Line.size())
      return;
    const size_t Length = Where.End > Where.Begin ? Where.End - Where.Begin : 1;
    std::string Marks(widthOf(printable(Line.substr(Where.Column - 1, Length))), '~');
    Marks.replace(0, 1, "^");
    OS << gutter(0, '|');
    OS.indent(widthOf(printable(Line.take_front(Where.Column - 1))))
        << painted(Marks, Green) << '\n';
  }

  void note(const Location &Where, llvm::StringRef Kind, llvm::StringRef Text) {
    OS << painted(prefix(Where), Bold) << painted(Kind, Cyan) << printable(readable(Text)) << '\n';
  }

  void row(llvm::ArrayRef<Phrase> Cells, llvm::ArrayRef<Table::Column> Columns,
           llvm::ArrayRef<size_t> Widths) {
    std::string Line;
    for (const auto &[Cell, Column, Width] : llvm::zip(Cells, Columns, Widths)) {
      const std::string Gap(Width - std::min(Width, widthOf(printable(Cell.spelled()))), ' ');
      Line += "  " + (Column.IsNumber ? Gap + said(Cell) : said(Cell) + Gap);
    }
    OS << llvm::StringRef(Line).rtrim() << '\n';
  }

  const Sources &Files;
  bool Colour;
  llvm::raw_ostream &OS;
  /// Decides on a blank line. The top of the page needs none, like a heading's first block.
  enum class Block : uint8_t { Heading, Paragraph, Other } Previous = Block::Heading;
};

} // namespace

std::unique_ptr<Page> textPage(const Sources &Files, bool Colour, llvm::raw_ostream &OS) {
  return std::make_unique<TextPage>(Files, Colour, OS);
}

} // namespace offload::report
