"""A faulty proxy for a server on this machine. It prints its own port.

usage: proxy.py SERVER_PORT drop|hang|redirect|forbid

With drop or hang, the first Register reaches the server, but no reply comes back.
"""

import http.client
import http.server
import sys
import threading

server_port, fault = int(sys.argv[1]), sys.argv[2]
first_register = threading.Lock()


class Proxy(http.server.BaseHTTPRequestHandler):
    def reply(self, status, body, headers=()):
        self.send_response(status)
        for name, value in (("Content-Length", len(body)), *headers):
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def pass_on(self):
        if fault == "redirect":
            return self.reply(301, b"", [("Location", "https://127.0.0.1/elsewhere")])
        if fault == "forbid":
            return self.reply(403, b"<html>\n<title>No bots</title>")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        server = http.client.HTTPConnection("127.0.0.1", server_port)
        server.request(self.command, self.path, body, dict(self.headers))
        answer = server.getresponse()
        if not self.path.endswith("Register") or not first_register.acquire(False):
            self.reply(answer.status, answer.read())
        elif fault == "hang":
            self.rfile.read()

    do_GET = do_POST = pass_on


proxy = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Proxy)
print(proxy.server_port, flush=True)
proxy.serve_forever()
