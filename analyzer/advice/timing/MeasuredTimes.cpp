#include "analyzer/advice/timing/MeasuredTimes.h"

#include "costmodel/DeviceFile.h"
#include "costmodel/Units.h"

#include "llvm/Support/ConvertUTF.h"

namespace offload::advice {
namespace {

using costmodel::errorAt;

/// Room for a row on every loop of a very large program.
constexpr uint64_t LargestFile = 16 << 20;

using Cells = std::vector<std::string>;

Cells splitRow(llvm::StringRef Line, char Separator) {
  Cells Row(1);
  bool Quoted = false;
  for (size_t At = 0; At < Line.size(); ++At) {
    if (Quoted && Line.substr(At).starts_with("\"\""))
      Row.back() += Line[At++];
    else if (Line[At] == '"')
      Quoted = !Quoted;
    else if (Line[At] == Separator && !Quoted)
      Row.emplace_back();
    else
      Row.back() += Line[At];
  }
  for (std::string &Cell : Row)
    Cell = llvm::StringRef(Cell).trim().str();
  return Row;
}

struct Columns {
  char Separator = ',';
  size_t Region = 0, Machine = 0, Time = 0, Count = 0;
  std::string Unit; ///< From a heading such as "time (ms)" or "time_ms".
};

std::optional<Columns> readHeader(llvm::StringRef Line) {
  for (const char Separator : {',', ';', '\t', '|'}) {
    const Cells Row = splitRow(llvm::StringRef(Line.lower()), Separator);
    const auto Region = llvm::find(Row, "region");
    const auto Machine = llvm::find_if(
        Row, [](llvm::StringRef Cell) { return Cell == "machine" || Cell == "device"; });
    const auto Time = llvm::find_if(Row, [](llvm::StringRef Cell) {
      return Cell.consume_front("time") && (Cell.empty() || !llvm::isAlpha(Cell.front()));
    });
    if (Region == Row.end() || Machine == Row.end() || Time == Row.end())
      continue;
    const llvm::StringRef Unit = llvm::StringRef(*Time).drop_front(4).trim(" _()[]/");
    auto Position = [&](auto Cell) { return static_cast<size_t>(Cell - Row.begin()); };
    return Columns{Separator,      Position(Region), Position(Machine),
                   Position(Time), Row.size(),       Unit.empty() ? "s" : Unit.str()};
  }
  return std::nullopt;
}

llvm::Expected<MeasuredTime> readRow(Cells Row, const Columns &Layout) {
  while (Row.size() > Layout.Count && Row.back().empty())
    Row.pop_back();
  if (Row.size() > Layout.Count)
    return llvm::createStringError(
        "this row has more cells than the header; quote a value that holds the separator");
  Row.resize(Layout.Count);
  const llvm::StringRef Time = Row[Layout.Time];
  if (Row[Layout.Region].empty() || Row[Layout.Machine].empty() || Time.empty())
    return llvm::createStringError("a row needs a region, a machine and a time");
  // Where the comma does not separate cells, it is often the decimal mark.
  const auto [Whole, Rest] = Time.split(',');
  if (Layout.Separator != ',' && Whole != "0" && !Time.contains('.') && Time.count(',') == 1 &&
      Rest.take_while(llvm::isDigit).size() == 3)
    return llvm::createStringError(
        "'" + Time +
        "' is ambiguous; write the decimal mark as a point, and no mark for thousands");
  llvm::Expected<double> Seconds = parseValue(Time, costmodel::Dimension::Seconds, Layout.Unit);
  if (!Seconds)
    return Seconds.takeError();
  if (*Seconds <= 0)
    return llvm::createStringError("a time must be above zero");
  return MeasuredTime{Row[Layout.Region], llvm::StringRef(Row[Layout.Machine]).lower(), *Seconds};
}

/// \p File is for messages.
llvm::Expected<MeasuredTimes> parseMeasuredTimes(llvm::StringRef Text, llvm::StringRef File) {
  MeasuredTimes Parsed{File.str()};
  std::optional<Columns> Layout;
  Text.consume_front("\xEF\xBB\xBF");
  const llvm::StringRef LineEnd = Text.contains('\n') ? "\n" : "\r";
  unsigned Number = 0;
  for (const llvm::StringRef Line : llvm::split(Text, LineEnd)) {
    ++Number;
    if (Line.trim(" \t\r,;|\"").empty() || Line.starts_with("#"))
      continue;
    // What stands above the header is a title. Files that were joined repeat the header.
    if (std::optional<Columns> Header = readHeader(Line); Header || !Layout) {
      Layout = std::move(Header);
      continue;
    }
    llvm::Expected<MeasuredTime> Row = readRow(splitRow(Line, Layout->Separator), *Layout);
    if (!Row)
      return errorAt(File, Number, llvm::toString(Row.takeError()));
    Row->Line = Number;
    Parsed.Rows.push_back(std::move(*Row));
  }
  if (!Layout)
    return errorAt(File, 0, "no row names the columns region, machine and time");
  return Parsed;
}

} // namespace

bool MeasuredTime::isFor(llvm::StringRef Id, const Location &Where) const {
  for (const std::string &Own : {Region, Region + "/0"})
    if (Id == Own || Id.ends_with("::" + Own))
      return true;
  auto [File, Number] = llvm::StringRef(Region).rsplit(':');
  File.consume_front("./");
  unsigned Wanted = 0;
  return !Number.getAsInteger(10, Wanted) && Wanted == Where.Line &&
         (Where.File == File || Where.File.ends_with(("/" + File).str()));
}

std::optional<double> MeasuredTimes::find(llvm::StringRef Id, const Location &Where,
                                          llvm::StringRef Role, llvm::StringRef Name) const {
  std::vector<double> Times;
  for (const MeasuredTime &Row : Rows)
    if ((Row.Machine == Role || Name.equals_insensitive(Row.Machine)) && Row.isFor(Id, Where))
      Times.push_back(Row.Seconds);
  if (Times.empty())
    return std::nullopt;
  llvm::sort(Times);
  return (Times[(Times.size() - 1) / 2] + Times[Times.size() / 2]) / 2;
}

llvm::Expected<MeasuredTimes> readMeasuredTimes(llvm::StringRef Path) {
  if (uint64_t Bytes = 0; !llvm::sys::fs::file_size(Path, Bytes) && Bytes > LargestFile)
    return errorAt(Path, 0, "a file of timings may have at most 16 MiB");
  auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return errorAt(Path, 0, "cannot read the timings: " + Buffer.getError().message());
  const llvm::StringRef Bytes = (*Buffer)->getBuffer();
  const llvm::ArrayRef<char> Raw(Bytes.data(), Bytes.size());
  std::string Converted;
  const bool Wide =
      llvm::hasUTF16ByteOrderMark(Raw) && llvm::convertUTF16ToUTF8String(Raw, Converted);
  return parseMeasuredTimes(Wide ? Converted : Bytes, Path);
}

} // namespace offload::advice
