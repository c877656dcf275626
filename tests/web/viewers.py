"""A viewer that speaks HTTP and WebSocket by hand, as RFC 6455 lays them out."""

import json
import socket
import struct
from urllib.parse import urlsplit

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}
CLOSE = 8


def request(url, headers):
    """Gives the socket, read up to the body, and the status."""
    parts = urlsplit(url)
    connection = socket.create_connection((parts.hostname, parts.port), timeout=60)
    lines = [f"{name}: {value}" for name, value in ({"Host": parts.netloc} | headers).items()]
    connection.sendall("\r\n".join([f"GET {parts.path} HTTP/1.1", *lines, "", ""]).encode())
    head = b""
    while not head.endswith(b"\r\n\r\n") and (byte := connection.recv(1)):
        head += byte
    return connection, int(head.split()[1])


def status_of(url, **headers):
    connection, status = request(url, headers)
    connection.close()
    return status


class Viewer:
    def __init__(self, url):
        self.socket, status = request(url + "stream", UPGRADE)
        assert status == 101
        self.frames = bytearray()
        self.stream = bytearray()
        self.close_code = None

    def send(self, message, times=1):
        text = json.dumps(message).encode()
        size = bytes([128 + len(text)]) if len(text) < 126 else struct.pack(">BH", 254, len(text))
        self.socket.sendall((b"\x81" + size + bytes(4) + text) * times)

    def read(self):
        """Waits for bytes, and gives the letters and the body of each message that they end."""
        piece = self.socket.recv(1 << 20)
        assert piece, "the server hung up without a word"
        self.frames += piece
        while len(self.frames) >= 2:
            size = self.frames[1]
            start = {126: 4, 127: 10}.get(size, 2)
            size = int.from_bytes(self.frames[2:start], "big") if start > 2 else size
            if len(self.frames) < start + size:
                break
            if self.frames[0] & 15 == CLOSE:
                self.close_code = int.from_bytes(self.frames[start : start + 2], "big")
            else:
                self.stream += self.frames[start : start + size]
            del self.frames[: start + size]
        messages = []
        while len(self.stream) >= (end := 16 + int.from_bytes(self.stream[8:16], "little")):
            messages.append((self.stream[:4].decode(), bytes(self.stream[16:end])))
            del self.stream[:end]
        return messages

    def wait_for(self, *letters):
        while True:
            for message in self.read():
                if message[0] in letters:
                    return message

    def wait_for_close(self):
        while self.close_code is None:
            self.read()
        self.socket.close()
        return self.close_code
