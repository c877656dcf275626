#include "base/os/descriptor.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

typedef union attachment {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(sizeof(int))];
} attachment;

bool descriptor_is_local_socket(int descriptor) {
    int domain = 0;
    socklen_t size = sizeof domain;
    return getsockopt(descriptor, SOL_SOCKET, SO_DOMAIN, &domain, &size) == 0 && domain == AF_UNIX;
}

// Whether a call that failed is worth making again. The descriptor may be one that does not block.
static bool can_go_on(int descriptor, short event) {
    if (errno != EAGAIN) {
        return errno == EINTR;
    }
    poll(&(struct pollfd){.fd = descriptor, .events = event}, 1, -1);
    return true;
}

static ssize_t send_some(int output, struct iovec part, int attached) {
    attachment extra = {.bytes = {0}};
    struct msghdr message = {.msg_iov = &part, .msg_iovlen = 1};
    if (attached >= 0) {
        extra.header.cmsg_len = CMSG_LEN(sizeof attached);
        extra.header.cmsg_level = SOL_SOCKET;
        extra.header.cmsg_type = SCM_RIGHTS;
        memcpy(CMSG_DATA(&extra.header), &attached, sizeof attached);
        message.msg_control = &extra;
        message.msg_controllen = sizeof extra;
    }
    return sendmsg(output, &message, MSG_NOSIGNAL);
}

bool descriptor_write(int output, bool is_socket, const void *bytes, size_t size, int attached) {
    for (size_t done = 0; done < size;) {
        struct iovec rest = {(char *)bytes + done, size - done};
        ssize_t count = is_socket ? send_some(output, rest, done ? -1 : attached)
                                  : write(output, rest.iov_base, rest.iov_len);
        if (count < 0 && !can_go_on(output, POLLOUT)) {
            return false;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

static ssize_t receive_some(int input, struct iovec part, int flags, int *attached) {
    attachment extra;
    struct msghdr message = {
        .msg_iov = &part,
        .msg_iovlen = 1,
        .msg_control = &extra,
        .msg_controllen = CMSG_LEN(sizeof *attached), // The system drops any past the first.
    };
    ssize_t count = recvmsg(input, &message, flags | MSG_CMSG_CLOEXEC);
    const struct cmsghdr *header = count > 0 ? CMSG_FIRSTHDR(&message) : NULL;
    if (header && header->cmsg_type == SCM_RIGHTS) {
        memcpy(attached, CMSG_DATA(header), sizeof *attached);
    }
    return count;
}

size_t descriptor_read(int input, void *bytes, size_t size, int *attached) {
    size_t done = 0;
    while (done < size) {
        struct iovec rest = {(char *)bytes + done, size - done};
        ssize_t count = attached && done == 0 ? receive_some(input, rest, 0, attached)
                                              : read(input, rest.iov_base, rest.iov_len);
        if (count == 0 || (count < 0 && !can_go_on(input, POLLIN))) {
            break;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return done;
}

size_t descriptor_peek(int socket, void *bytes, size_t size, int *attached) {
    ssize_t count =
        receive_some(socket, (struct iovec){bytes, size}, MSG_PEEK | MSG_DONTWAIT, attached);
    return count > 0 ? (size_t)count : 0;
}
