#include "costmodel/Pci.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Regex.h"

namespace offload::costmodel {
namespace {

/// The digits of a sysfs attribute such as "0x10de".
std::string readHex(const std::string &Path) {
  auto Buffer = llvm::MemoryBuffer::getFileAsStream(Path);
  if (!Buffer)
    return "";
  llvm::StringRef Text = (*Buffer)->getBuffer().trim();
  Text.consume_front("0x");
  return Text.lower();
}

bool isGpuClass(llvm::StringRef Class) {
  constexpr llvm::StringLiteral Display = "03";
  constexpr llvm::StringLiteral Accelerator = "12";
  return Class.starts_with(Display) || Class.starts_with(Accelerator);
}

/// lspci leaves out the domain if it is 0, and nvidia-smi pads it to eight digits.
std::optional<std::string> canonicalAddress(llvm::StringRef Text) {
  const llvm::Regex Address("^(0*([0-9a-f]*):)?([0-9a-f]{2}:[0-9a-f]{2}\\.[0-7])$",
                            llvm::Regex::IgnoreCase);
  llvm::SmallVector<llvm::StringRef, 4> Parts;
  if (!Address.match(Text, &Parts))
    return std::nullopt;
  return Parts[2].lower() + ":" + Parts[3].lower();
}

/// A server's board has a display chip for its console, from ASPEED, Matrox, Huawei or a
/// hypervisor.
void dropDisplayChips(std::vector<InstalledGpu> &Found) {
  llvm::erase_if(Found, [](const InstalledGpu &Card) {
    return llvm::is_contained(
        {"1a03", "102b", "19e5", "1234", "1013", "15ad", "1af4", "1414", "1d0f"},
        llvm::StringRef(Card.Id).split(':').first);
  });
}

std::string listed(llvm::ArrayRef<InstalledGpu> Found) {
  std::string Text;
  for (const InstalledGpu &InstalledGpu : Found)
    Text += (Text.empty() ? "" : ", ") + InstalledGpu.Address + " (" +
            (InstalledGpu.Name.empty() ? InstalledGpu.Id : InstalledGpu.Name) + ")";
  return Found.empty() ? "no GPU" : Text;
}

} // namespace

std::string pciFolder() {
  return llvm::sys::Process::GetEnv("OFFLOAD_SYSFS").value_or("/sys") + "/bus/pci/devices";
}

llvm::Expected<std::vector<InstalledGpu>> detectGpus(const Database &Known,
                                                     const std::string &Folder) {
  auto Entries = Known.list(DescriptionKind::Gpu);
  if (!Entries)
    return Entries.takeError();
  std::vector<InstalledGpu> Found;
  std::error_code Problem; // A machine without the folder has no PCI devices.
  for (llvm::sys::fs::directory_iterator At(Folder, Problem), End; !Problem && At != End;
       At.increment(Problem)) {
    if (!isGpuClass(readHex(At->path() + "/class")))
      continue;
    InstalledGpu &Gpu = Found.emplace_back();
    Gpu.Address = llvm::sys::path::filename(At->path());
    Gpu.Id = readHex(At->path() + "/vendor") + ":" + readHex(At->path() + "/device");
    for (const Description &Entry : *Entries)
      if (llvm::is_contained(Entry.PciIds, Gpu.Id))
        Gpu.Name = Entry.Name;
  }
  llvm::sort(Found,
             [](const InstalledGpu &A, const InstalledGpu &B) { return A.Address < B.Address; });
  return Found;
}

llvm::Expected<std::string> resolveGpu(llvm::StringRef Choice, const Database &Known,
                                       const std::string &Folder) {
  const std::optional<std::string> Address = canonicalAddress(Choice);
  if (!Address && !Choice.equals_insensitive("auto"))
    return Choice.str();
  auto Found = detectGpus(Known, Folder);
  if (!Found)
    return Found.takeError();
  if (!Address)
    dropDisplayChips(*Found);
  const auto Ids = llvm::map_range(*Found, [](const InstalledGpu &Card) { return Card.Id; });
  if (!Address && (Found->empty() || !llvm::all_equal(Ids)))
    return llvm::createStringError("this machine has " + listed(*Found) +
                                   "; choose a device by name or by PCI address");
  auto Chosen = llvm::find_if(*Found, [&](const InstalledGpu &InstalledGpu) {
    return !Address || canonicalAddress(InstalledGpu.Address) == Address;
  });
  if (Chosen == Found->end())
    return llvm::createStringError("there is no GPU at " + Choice + "; this machine has " +
                                   listed(*Found));
  if (Chosen->Name.empty())
    return llvm::createStringError(
        "the GPU at " + Chosen->Address + " (" + Chosen->Id +
        ") is not in the database; give the path of a device file for it");
  return Chosen->Name;
}

} // namespace offload::costmodel
