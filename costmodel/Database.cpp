#include "costmodel/Database.h"

#include "costmodel/Check.h"
#include "costmodel/Fields.h"
#include "costmodel/Nearest.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace offload::costmodel {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
using Kind = DescriptionKind;

/// A shipped file has a few kilobytes and three ancestors.
constexpr uint64_t LargestFile = 1 << 20;
constexpr size_t LongestAncestry = 16;

bool isPath(llvm::StringRef Name) { return Name.find_first_of("/.") != llvm::StringRef::npos; }

llvm::Expected<DeviceFile> readFile(const std::string &Path) {
  if (uint64_t Bytes = 0; !fs::file_size(Path, Bytes) && Bytes > LargestFile)
    return errorAt(Path, 0, "a device file may have at most 1 MiB");
  auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return errorAt(Path, 0, "cannot read the device file: " + Buffer.getError().message());
  return parseDeviceFile((*Buffer)->getBuffer(), Path);
}

std::vector<std::string> namesIn(const std::string &Folder) {
  std::vector<std::string> Names;
  std::error_code Problem;
  for (fs::directory_iterator At(Folder, Problem), End; !Problem && At != End;
       At.increment(Problem))
    if (path::extension(At->path()) == ".yaml")
      Names.push_back(path::stem(At->path()).str());
  llvm::sort(Names);
  return Names;
}

/// GPUs and hosts lie in the folder itself. Families are only there to be extended.
std::optional<std::string> shippedPath(const std::string &Folder, llvm::StringRef Name,
                                       bool WithFamilies) {
  for (const llvm::StringRef Below : {"/", "/toolchains/", "/families/"}) {
    std::string Path = (Folder + Below + Name.trim().lower() + ".yaml").str();
    if ((WithFamilies || Below != "/families/") && fs::exists(Path))
      return Path;
  }
  return std::nullopt;
}

/// The file at \p Path, then the one that it extends, and so on up to the defaults of its kind.
llvm::Expected<std::vector<DeviceFile>> readAncestry(const std::string &Folder, std::string Path,
                                                     Kind Assumed) {
  std::vector<DeviceFile> Files;
  while (true) {
    if (llvm::Error Problem = readFile(Path).moveInto(Files.emplace_back()))
      return Problem;
    const DeviceFile &Last = Files.back();
    if (Files.size() > LongestAncestry)
      return errorAt(Files[0].Path, Files[0].ExtendsLine, "'extends' goes round in a circle");
    Assumed = Last.Kind.value_or(Assumed);
    if (isPath(Last.Extends)) {
      llvm::SmallString<128> Beside(path::is_absolute(Last.Extends) ? "" : path::parent_path(Path));
      path::append(Beside, Last.Extends);
      Path = Beside.str();
      continue;
    }
    const std::string Parent = Last.Extends.empty() ? spelling(Assumed).str() : Last.Extends;
    const std::optional<std::string> Shipped = shippedPath(Folder, Parent, /*WithFamilies=*/true);
    if (!Shipped)
      return errorAt(Path, Last.ExtendsLine,
                     "extends the unknown device '" + Parent + "'" +
                         suggestNearest(Parent, namesIn(Folder)));
    if (Last.Extends.empty() && fs::equivalent(*Shipped, Path))
      return Files;
    Path = *Shipped;
  }
}

/// A source that was measured on other devices is a guess for this one.
void labelGuesses(Description &About, llvm::ArrayRef<DeviceFile> Files) {
  for (Figure &Figure : About.Figures) {
    const std::vector<std::string> &Covered = Figure.From.Devices;
    if (!Covered.empty() && llvm::none_of(Files, [&](const DeviceFile &File) {
          return llvm::is_contained(Covered, File.Name);
        }))
      Figure.From.Kind = SourceKind::Estimated;
  }
}

llvm::Expected<Description> merge(llvm::ArrayRef<DeviceFile> Files, Kind Kind) {
  const DeviceFile &Own = Files.front();
  Description About{Kind, Own.Name, Own.Title, Own.PciIds, Own.DefaultFor};
  if (About.Name.empty())
    About.Name = path::stem(Own.Path);
  if (About.Title.empty())
    About.Title = About.Name;
  for (const DeviceFile &File : Files) {
    if (File.Kind.value_or(Kind) != Kind)
      return errorAt(File.Path, File.ExtendsLine,
                     "a " + spelling(*File.Kind) + " cannot extend a " + spelling(Kind));
    for (const WrittenFigure &Written : File.Figures) {
      llvm::Expected<Figure> Checked = checkFigure(Written, Kind, File.Path);
      if (!Checked)
        return Checked.takeError();
      if (const Figure *Nearer = About.find(Written.Key); !Nearer)
        About.Figures.push_back(std::move(*Checked));
      else if (Nearer->File == File.Path)
        return errorAt(File.Path, Written.Line, "'" + Written.Key + "' is given twice");
    }
  }
  labelGuesses(About, Files);
  if (llvm::Error Problem = checkWhole(About, Own.Path))
    return Problem;
  return About;
}

std::vector<std::string> shippedNames(const std::string &Folder, Kind Wanted) {
  if (Wanted == Kind::Toolchain)
    return namesIn(Folder + "/toolchains");
  std::vector<std::string> Names = namesIn(Folder);
  llvm::erase_if(Names, [&](const std::string &Name) {
    // A file that cannot be read stays, so that loading it says why.
    const auto File = llvm::expectedToOptional(readFile(Folder + "/" + Name + ".yaml"));
    return File && File->Kind != Wanted;
  });
  return Names;
}

llvm::Error unknownName(const std::string &Folder, llvm::StringRef Name,
                        std::optional<Kind> Wanted) {
  std::vector<std::string> Known;
  for (const Kind Kind : {Kind::Gpu, Kind::Host, Kind::Toolchain})
    if (Wanted.value_or(Kind) == Kind)
      llvm::append_range(Known, shippedNames(Folder, Kind));
  if (Known.empty())
    return errorAt(Folder, 0, "the shipped device files are missing");
  const std::string Nearest = suggestNearest(Name, Known);
  return llvm::createStringError(llvm::formatv(
      "unknown {0} '{1}'{2} ('offload-estimate devices' lists them)",
      Wanted.value_or(Kind::Gpu) == Kind::Gpu ? "device" : spelling(*Wanted), Name, Nearest));
}

template <class Machine> llvm::Expected<Machine> convert(llvm::Expected<Description> About) {
  if (!About)
    return About.takeError();
  return toMachine<Machine>(std::move(*About));
}

} // namespace

llvm::Expected<Description> Database::describe(llvm::StringRef NameOrPath,
                                               std::optional<Kind> Wanted) const {
  const std::optional<std::string> Path =
      isPath(NameOrPath) ? NameOrPath.str()
                         : shippedPath(Folder, NameOrPath, /*WithFamilies=*/false);
  if (!Path)
    return unknownName(Folder, NameOrPath, Wanted);
  auto Files = readAncestry(Folder, *Path, Wanted.value_or(Kind::Gpu));
  if (!Files)
    return Files.takeError();
  const Kind Kind = Files->back().Kind.value_or(Kind::Gpu);
  if (Wanted && Kind != *Wanted)
    return llvm::createStringError(
        llvm::formatv("'{0}' is a {1}, not a {2}", NameOrPath, spelling(Kind), spelling(*Wanted)));
  return merge(*Files, Kind);
}

llvm::Expected<std::vector<Description>> Database::list(Kind Wanted) const {
  std::vector<Description> Entries;
  for (const std::string &Name : shippedNames(Folder, Wanted))
    if (llvm::Error Problem = describe(Name, Wanted).moveInto(Entries.emplace_back()))
      return Problem;
  return Entries;
}

llvm::Expected<Gpu> Database::gpu(llvm::StringRef NameOrPath) const {
  return convert<Gpu>(describe(NameOrPath, Kind::Gpu));
}

llvm::Expected<Host> Database::host(llvm::StringRef NameOrPath) const {
  return convert<Host>(describe(NameOrPath, Kind::Host));
}

llvm::Expected<Toolchain> Database::toolchain(llvm::StringRef NameOrPath) const {
  return convert<Toolchain>(describe(NameOrPath, Kind::Toolchain));
}

} // namespace offload::costmodel
