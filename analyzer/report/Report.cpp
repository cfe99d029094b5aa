//===- Report.cpp - Rendering a result in any format ----------------------===//

#include "analyzer/report/Formats.h"
#include "analyzer/report/Sections.h"
#include "analyzer/result/Json.h"

namespace offload::report {

static std::optional<Format> formatNamed(llvm::StringRef Name) {
  return llvm::StringSwitch<std::optional<Format>>(Name.lower())
      .Cases({"text", "txt"}, Format::Text)
      .Case("json", Format::Json)
      .Cases({"html", "htm"}, Format::Html)
      .Case("sarif", Format::Sarif)
      .Cases({"markdown", "md"}, Format::Markdown)
      .Case("csv", Format::Csv)
      .Cases({"codequality", "code-quality"}, Format::CodeQuality)
      .Default(std::nullopt);
}

llvm::Expected<Format> parseFormat(llvm::StringRef Name) {
  if (const std::optional<Format> Known = formatNamed(Name))
    return *Known;
  return llvm::createStringError("unknown format '" + Name +
                                 "'; choose text, json, html, sarif, markdown, csv or codequality");
}

std::optional<Format> formatOfPath(llvm::StringRef Path) {
  if (Path.ends_with_insensitive(".sarif.json"))
    return Format::Sarif;
  return formatNamed(llvm::sys::path::extension(Path).substr(1));
}

std::unique_ptr<Page> pageFor(const Options &How, const Sources &Files, llvm::raw_ostream &OS) {
  return How.As == Format::Markdown ? markdownPage(Files, OS) : textPage(Files, How.Colour, OS);
}

llvm::Error render(const result::Result &R, const Options &How, llvm::raw_ostream &OS,
                   const result::Variants &Others) {
  switch (How.As) {
  case Format::Text:
  case Format::Markdown: {
    const Sources Files(R);
    return writeNarrative(R, How, *pageFor(How, Files, OS));
  }
  case Format::Json:
    result::writeJson(R, OS, Others);
    break;
  case Format::Html:
    writeHtml(R, Others, OS);
    break;
  case Format::Sarif:
    writeSarif(R, rankFindings(R), OS);
    break;
  case Format::Csv:
    writeCsv(R, OS);
    break;
  case Format::CodeQuality:
    writeCodeQuality(R, rankFindings(R), OS);
    break;
  }
  return llvm::Error::success();
}

} // namespace offload::report
