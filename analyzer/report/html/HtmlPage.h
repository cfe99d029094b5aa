//===- HtmlPage.h - A page as HTML, with places linked to the source ------===//

#pragma once

#include "analyzer/report/Page.h"

#include "llvm/ADT/BitVector.h"

namespace offload::report::html {

/// Safe in an element and in an attribute in double quotes.
std::string escape(llvm::StringRef Text);

/// The CSS class of a tone; empty for plain text.
llvm::StringRef classOf(Tone Style);

/// The source lines that the report shows: all, or in a large project those near the regions and
/// findings that it is given.
class ShownLines {
public:
  ShownLines(const result::Result &R, const Sources &Files);

  void showPlacesOf(const result::Result &R);
  /// The id of the line's element; empty if it is not shown.
  std::string anchor(const Location &Where) const;

private:
  void show(const Location &Where, unsigned EndLine);

  struct File {
    unsigned Index = 0;
    llvm::BitVector Lines;
  };
  llvm::StringMap<File> Shown;
};

class HtmlPage final : public Page {
public:
  HtmlPage(const Sources &Files, const ShownLines &Lines, llvm::raw_ostream &OS)
      : Files(Files), Lines(Lines), OS(OS) {}

  void heading(const std::string &Title) override;
  void entry(const Location &Where, const Phrase &Title) override;
  void caption(const std::string &Title) override;
  void paragraph(const Phrase &Says) override;
  void list(llvm::ArrayRef<Phrase> Items) override;
  void facts(const Facts &Items) override;
  void table(const Table &Cells) override;
  void finding(const result::Finding &Found) override;
  void verbatim(llvm::StringRef Text) override;

  /// As inline markup.
  std::string said(const Phrase &Says) const;
  /// A finding's severity, name and message, as inline markup.
  static std::string claim(const result::Finding &Found);
  llvm::raw_ostream &out() const { return OS; }

private:
  void diff(const result::Fix &Repair);

  const Sources &Files;
  const ShownLines &Lines;
  llvm::raw_ostream &OS;
};

} // namespace offload::report::html
