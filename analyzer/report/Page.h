//===- Page.h - What a report for people is made of -----------------------===//
//
// Text, Markdown and HTML say the same things through this interface. All that
// is passed in is plain text, which may hold anything that a source file or a
// path can; only a page knows its markup, and escapes for it.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/report/Sources.h"

namespace offload::report {

/// Only ever stresses what the words already say.
enum class Tone : uint8_t { Plain, Good, Doubt, Bad, Quiet, Code };

struct Phrase {
  std::string Text;
  Location Where; ///< Shown after the text, or in its place.
  Tone Style = Tone::Plain;

  // NOLINTBEGIN(google-explicit-constructor): most phrases are bare text.
  Phrase(std::string Text = "", Tone Style = Tone::Plain) : Text(std::move(Text)), Style(Style) {}
  Phrase(const char *Text) : Text(Text) {}
  Phrase(const Location &Where) : Where(Where) {}
  Phrase(const Remark &Said) : Text(Said.Text), Where(Said.Where) {}
  // NOLINTEND(google-explicit-constructor)

  /// The text, with its names as readable() gives them. Very long code is cut.
  std::string words() const;
  /// Those with the place: "comes from this call (main.c:31)".
  std::string spelled() const;
};

struct Fact {
  llvm::StringRef Label;
  Phrase Says;
};
using Facts = std::vector<Fact>;

struct Table {
  struct Column {
    std::string Title;
    bool IsNumber = false;
  };
  std::vector<Column> Columns;
  std::vector<std::vector<Phrase>> Rows;

  /// Drops the columns whose cells are all empty.
  void prune();
};

class Page {
public:
  virtual ~Page() = default;

  virtual void heading(const std::string &Title) = 0;
  /// The title of one thing in the source, with its first line.
  virtual void entry(const Location &Where, const Phrase &Title) = 0;
  /// Opens a part of an entry.
  virtual void caption(const std::string &Title) = 0;
  virtual void paragraph(const Phrase &Says) = 0;
  virtual void list(llvm::ArrayRef<Phrase> Items) = 0;
  /// A label that repeats is shown once.
  virtual void facts(const Facts &Items) = 0;
  virtual void table(const Table &Cells) = 0;
  virtual void finding(const result::Finding &Found) = 0;
  /// Another program's output, line by line.
  virtual void verbatim(llvm::StringRef Text) = 0;
};

std::unique_ptr<Page> textPage(const Sources &Files, bool Colour, llvm::raw_ostream &OS);
std::unique_ptr<Page> markdownPage(const Sources &Files, llvm::raw_ostream &OS);

/// "main.c:31", or nothing.
std::string place(const Location &Where);

/// Valid UTF-8 on one line, with control characters spelt out so that a terminal obeys none.
std::string printable(llvm::StringRef Text);

} // namespace offload::report
