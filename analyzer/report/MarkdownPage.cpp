//===- MarkdownPage.cpp - A page for pull requests and wikis --------------===//

#include "analyzer/report/Markdown.h"
#include "analyzer/report/Page.h"
#include "analyzer/report/Readable.h"
#include "analyzer/report/Wording.h"

namespace offload::report {

/// Forges find mentions, references and links after rendering, where a backslash is gone, so those
/// are split by this invisible word joiner.
constexpr llvm::StringLiteral Joiner = "&#8288;";

static bool startsReference(llvm::StringRef Before, llvm::StringRef From) {
  const char Next = From.size() > 1 ? From[1] : ' ';
  switch (From.front()) {
  case '@':
  case '#':
    return true;
  case '!':
  case '%':
  case '$':
  case '~':
  case '&':
    return llvm::isAlnum(Next) || Next == '"';
  case ':': // A scheme, an emoji, or a command at the start of a line.
    return Next == '/' || Before.empty() || Before.back() == ' ';
  case '.':
    return Before.ends_with_insensitive("www");
  default:
    return false;
  }
}

static bool isMarkup(llvm::StringRef Before, llvm::StringRef From) {
  if (From.front() == '_')
    return Before.empty() || From.size() == 1 || !llvm::isAlnum(Before.back()) ||
           !llvm::isAlnum(From[1]);
  if (llvm::StringRef("\\`*[]{}|~$#").contains(From.front()))
    return true;
  if (Before.empty())
    return llvm::StringRef("-+=/").contains(From.front());
  const bool EndsNumber = From.starts_with(". ") || From.starts_with(") ");
  return EndsNumber && llvm::all_of(Before, llvm::isDigit);
}

std::string escapeMarkdown(llvm::StringRef Text) {
  const std::string Plain = printable(Text.trim());
  std::string Escaped;
  for (size_t At = 0; At < Plain.size(); ++At) {
    const llvm::StringRef Before(Plain.data(), At), From = llvm::StringRef(Plain).substr(At);
    const char C = Plain[At];
    if (isMarkup(Before, From))
      Escaped += '\\';
    if (C == '<' || C == '>' || C == '&')
      Escaped += C == '<' ? "&lt;" : C == '>' ? "&gt;" : "&amp;";
    else
      Escaped += C;
    if (startsReference(Before, From))
      Escaped += Joiner;
  }
  return Escaped;
}

std::string fenced(llvm::StringRef Language, llvm::StringRef Lines) {
  std::string Fence = "```";
  while (Lines.contains(Fence))
    Fence += '`';
  return Fence + Language.str() + "\n" + Lines.str() + Fence + "\n";
}

namespace {

/// A line of a fenced block. GitHub's runner obeys "##[" anywhere in a log's line, and "::" at its
/// start, where every caller puts a margin.
std::string codeLine(llvm::StringRef Margin, llvm::StringRef Text) {
  llvm::SmallVector<llvm::StringRef> Parts;
  const std::string Line = printable(Text);
  llvm::StringRef(Line).split(Parts, "##[");
  return Margin.str() + llvm::join(Parts, "## [") + "\n";
}

std::string said(const Phrase &Says) {
  const std::string Text = Says.spelled();
  const auto IsHarmless = [](char C) {
    return llvm::isAlnum(C) || llvm::StringRef(" _*+-/()[].,:=").contains(C);
  };
  if (Text.empty())
    return "";
  if (Says.Style == Tone::Code && llvm::all_of(Text, IsHarmless))
    return "`" + Text + "`";
  const bool Stressed = Says.Style == Tone::Good || Says.Style == Tone::Bad;
  return Stressed ? "**" + escapeMarkdown(Text) + "**" : escapeMarkdown(Text);
}

class MarkdownPage final : public Page {
public:
  MarkdownPage(const Sources &Files, llvm::raw_ostream &OS) : Files(Files), OS(OS) {}

  void heading(const std::string &Title) override {
    block() << "## " << escapeMarkdown(Title) << '\n';
  }

  void entry(const Location &Where, const Phrase &Title) override {
    block() << "### " << escapeMarkdown(place(Where) + ": " + Title.spelled()) << '\n';
    sourceLine(Where);
  }

  void caption(const std::string &Title) override {
    block() << "#### " << escapeMarkdown(Title) << '\n';
  }

  void paragraph(const Phrase &Says) override { block() << said(Says) << '\n'; }

  void list(llvm::ArrayRef<Phrase> Items) override {
    if (!Items.empty())
      block();
    for (const Phrase &Item : Items)
      OS << "- " << said(Item) << '\n';
  }

  void facts(const Facts &Items) override {
    block();
    llvm::StringRef Last;
    for (const auto &[Label, Says] : Items) {
      OS << (Label == Last ? "  - " : "- **" + Label.str() + "**: ") << said(Says) << '\n';
      Last = Label;
    }
  }

  void table(const Table &Cells) override {
    block();
    for (const Table::Column &Column : Cells.Columns)
      OS << "| " << escapeMarkdown(Column.Title) << ' ';
    OS << "|\n";
    for (const Table::Column &Column : Cells.Columns)
      OS << (Column.IsNumber ? "| ---: " : "| --- ");
    OS << "|\n";
    for (const auto &Row : Cells.Rows) {
      for (const Phrase &Cell : Row)
        OS << "| " << said(Cell) << ' ';
      OS << "|\n";
    }
  }

  void finding(const result::Finding &Found) override {
    block() << "**" << nameOf(Found.Level) << "** " << said({Found.Name, Tone::Code}) << " at "
            << escapeMarkdown(place(Found.Where) + ": " + readable(Found.Message)) << '\n';
    sourceLine(Found.Where);
    list(notesOf(Found));
    if (!Found.Repair)
      return;
    std::string Lines;
    for (const DiffLine &Line : Files.diff(*Found.Repair))
      Lines += codeLine(Line.Mark == ' ' ? " | " : std::string{Line.Mark, '|', ' '}, Line.Text);
    if (!Lines.empty())
      block() << fenced("diff", Lines);
  }

  void verbatim(llvm::StringRef Text) override {
    std::string Lines;
    for (const llvm::StringRef Line : llvm::split(Text.rtrim(), '\n'))
      Lines += codeLine("| ", Line.rtrim());
    block() << fenced("text", Lines);
  }

private:
  llvm::raw_ostream &block() { return OS << (std::exchange(Started, true) ? "\n" : ""); }

  void sourceLine(const Location &Where) {
    const llvm::StringRef Line = Files.line(Where.File, Where.Line).trim();
    if (!Line.empty())
      block() << fenced("cpp", codeLine(std::to_string(Where.Line) + " | ", Line));
  }

  const Sources &Files;
  llvm::raw_ostream &OS;
  bool Started = false;
};

} // namespace

std::unique_ptr<Page> markdownPage(const Sources &Files, llvm::raw_ostream &OS) {
  return std::make_unique<MarkdownPage>(Files, OS);
}

} // namespace offload::report
