#include "code.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "text.h"

static bool copy_contents(int from, int to, dio_error *error) {
    struct stat facts;
    if (fstat(from, &facts) != 0 || !S_ISREG(facts.st_mode)) {
        return FAIL(error, "it is not a regular file");
    }
    ssize_t count = 1;
    for (off_t done = 0; count > 0 && done < facts.st_size;) {
        count = sendfile(to, from, &done, (size_t)(facts.st_size - done));
    }
    return count >= 0 || FAIL(error, "it could not be copied: %s", strerror(errno));
}

static bool copy_file(module_code *code, const char *path, dio_error *error) {
    code->copy = memfd_create("diorama module", MFD_CLOEXEC);
    int file = code->copy < 0 ? -1 : open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        return FAIL(error, "%s", strerror(errno));
    }
    // A debugger opens this path too, so it names the process and not "self".
    snprintf(code->copy_path, sizeof code->copy_path, "/proc/%d/fd/%d", getpid(), code->copy);
    bool copied = copy_contents(file, code->copy, error);
    close(file);
    return copied;
}

static bool read_at(int file, uint64_t offset, void *bytes, size_t size) {
    return pread(file, bytes, size, (off_t)offset) == (ssize_t)size;
}

// The system's loader maps a file without looking at its length, and crashes on what is missing.
static bool has_segments(int file, const ElfW(Ehdr) * header) {
    bool whole = true;
    for (size_t i = 0; whole && i < header->e_phnum; i++) {
        ElfW(Phdr) segment;
        char last = 0;
        whole = read_at(file, header->e_phoff + i * sizeof segment, &segment, sizeof segment) &&
                (segment.p_filesz == 0 ||
                 read_at(file, segment.p_offset + segment.p_filesz - 1, &last, 1));
    }
    return whole;
}

// The table of sections ends the file. A linker that sets the length first leaves zeros there.
static bool has_last_section(int file, const ElfW(Ehdr) * header) {
    ElfW(Shdr) last;
    return header->e_shnum == 0 ||
           (read_at(file, header->e_shoff + (header->e_shnum - 1U) * sizeof last, &last,
                    sizeof last) &&
            last.sh_type != SHT_NULL);
}

static bool check_whole(int file, dio_error *error) {
    ElfW(Ehdr) header;
    if (!read_at(file, 0, &header, sizeof header) || memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 ||
        header.e_ehsize != sizeof header) {
        return FAIL(error, "it is not a shared library for this machine, or is half written");
    }
    return (has_segments(file, &header) && has_last_section(file, &header)) ||
           FAIL(error, "it is half written: its headers name parts that it lacks");
}

static bool open_library(module_code *code, dio_error *error) {
    code->library = dlopen(code->copy_path, RTLD_NOW | RTLD_LOCAL);
    if (code->library) {
        return true;
    }
    const char *why = dlerror();
    size_t length = strlen(code->copy_path);
    return FAIL(error, "%s", why + (strncmp(why, code->copy_path, length) ? 0 : length + 2));
}

static bool find(const module_code *code, const char *name, void *pointer, dio_error *error) {
    void *symbol = dlsym(code->library, name);
    memcpy(pointer, (void *)&symbol, sizeof symbol);
    return symbol || FAIL(error, "it has no %s, which diorama/module.h asks for", name);
}

// The version comes first, since another may well have other functions.
static bool find_functions(module_code *code, dio_error *error) {
    __typeof__(dio_module_abi) *abi = NULL;
    if (!find(code, "dio_module_abi", (void *)&abi, error)) {
        return false;
    }
    if (abi() != DIO_MODULE_ABI) {
        return FAIL(error, "it was built for module ABI %u, and this diorama has ABI %d", abi(),
                    DIO_MODULE_ABI);
    }
#define AND_FIND(name) &&find(code, "dio_module_" #name, (void *)&code->name, error)
    return true MODULE_FUNCTIONS(AND_FIND);
}

bool module_code_load(module_code *code, const char *path, dio_error *error) {
    *code = (module_code){0};
    bool loaded = copy_file(code, path, error) && check_whole(code->copy, error) &&
                  open_library(code, error) && find_functions(code, error);
    if (!loaded) {
        module_code_unload(code);
    }
    return loaded;
}

// Some libraries never leave, as C++ can make them. The loader knows them by their path, which must
// then stay taken, or it would give this code for a later build.
void module_code_unload(module_code *code) {
    void *stayed = NULL;
    if (code->library) {
        dlclose(code->library);
        stayed = dlopen(code->copy_path, RTLD_NOW | RTLD_NOLOAD);
    }
    if (!stayed && code->copy >= 0) {
        close(code->copy);
    }
}
