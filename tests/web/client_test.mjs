// A TypeScript client that is generated from openapi.json, by the commands of docs/clients.md.

import assert from "node:assert/strict";
import { exec, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { promisify } from "node:util";
import { createConfig, lintFromString } from "@redocly/openapi-core";
import { Server } from "./support.mjs";

const USUAL_URL = "http://127.0.0.1:8080";
const DOCUMENT = "api/Hnefatafl/openapi.json";

/** A server and an empty folder, for one test. */
async function withServer(run) {
  const server = await Server.start("--behind-proxy");
  const folder = mkdtempSync(join(tmpdir(), "hnefatafl-client-"));
  try {
    await run(server, folder);
  } finally {
    rmSync(folder, { recursive: true });
    await server.stop();
  }
}

/** The manual's nginx site, without TLS, and with the server under /tafl/. */
async function withProxy(server, folder, run) {
  const socket = join(folder, "socket");
  const site = readFileSync("docs/examples/nginx.conf", "utf8")
    .replace("127.0.0.1:8080", new URL(server.url).host)
    .replace("listen 443 ssl http2", `listen unix:${socket}`)
    .replace(/^ *(listen \[|ssl_).*$/gm, "")
    .replace("location / {", "location / { return 404; } location /tafl/ {")
    .replace("http://hnefatafl;", "http://hnefatafl/;");
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path .;`).join(" ");
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; error_log stderr; events {} http { access_log off; ${paths} ${site} }`,
  );
  const nginx = spawn("nginx", ["-e", "stderr", "-p", folder, "-c", "nginx.conf"], {
    stdio: "inherit",
    env: { PATH: `${process.env.PATH}:${resolve("build/tools")}` },
  });
  const exited = once(nginx, "exit");
  // nginx cannot be asked for a free port, so one is passed on to its socket.
  const relay = createServer((client) => {
    const upstream = connect(socket);
    for (const end of [client, upstream]) end.on("error", () => end.destroy());
    client.pipe(upstream).pipe(client);
  }).listen(0, "127.0.0.1");
  try {
    await once(relay, "listening");
    while (!existsSync(socket) && nginx.exitCode === null) await pause(10);
    await run(`http://127.0.0.1:${relay.address().port}/tafl`);
  } finally {
    relay.close();
    nginx.kill();
    await exited;
  }
}

/** Where the document at this server says that the server is. */
async function statedUrl(url) {
  const response = await fetch(`${url}/${DOCUMENT}`, { headers: { connection: "close" } });
  return new URL((await response.json()).servers[0].url, response.url).href;
}

test("openapi.json is valid OpenAPI, and its examples fit their schemas", () =>
  withServer(async (server) => {
    const config = await createConfig({
      extends: ["recommended"],
      rules: { "no-invalid-schema-examples": "error" },
    });
    const problemsIn = async (document) =>
      (await lintFromString({ source: JSON.stringify(document), absoluteRef: "openapi.json", config })).map(
        ({ message, location }) => `${location[0].pointer}: ${message}`,
      );
    const document = await server.call("openapi.json");
    assert.deepEqual(await problemsIn(document), []);
    document.components.schemas.Side.type = "word";
    assert.match((await problemsIn(document)).join(), /schemas\/Side\/type/);
  }));

test("the manual's client compiles and plays a game, at the root and under a proxy's path; wrong code does not", () =>
  withServer((server, folder) =>
    withProxy(server, folder, async (proxied) => {
      const shell = (line) =>
        promisify(exec)(line, { cwd: folder }).catch(({ message, stdout }) => assert.fail(message + stdout));
      const [, install, generate, compile, play] = readFileSync("docs/clients.md", "utf8").match(
        /```sh\n(.*)\n(.*)\n(.*)\n(.*)\n```/,
      );
      // The packages are those of the lock file, in place of a download.
      const { devDependencies } = JSON.parse(readFileSync("tests/web/package.json", "utf8"));
      for (const [, name, version] of install.matchAll(/ (\S+)@(\S+)/g))
        assert.ok(devDependencies[name].startsWith(`${version}.`), name);
      symlinkSync(resolve("tests/web/node_modules"), join(folder, "node_modules"));
      copyFileSync("docs/examples/typescript/play.mts", join(folder, "play.mts"));
      copyFileSync("tests/web/client_types.mts", join(folder, "types.mts"));

      await shell(generate.replace(USUAL_URL, proxied));
      await shell(`${compile} types.mts`);
      for (const [index, url] of [server.url, proxied].entries()) {
        assert.equal(await statedUrl(url), `${url}/`);
        const { stdout } = await shell(play.replace(USUAL_URL, url));
        const { gameId, status, endReason, totalMoves } = await server.call(`Replay?gameId=${index + 1}`);
        assert.notEqual(status, "active");
        assert.equal(
          stdout.trim().split("\n").at(-1),
          `Game ${gameId}: ${status} by ${endReason} after ${totalMoves} moves`,
        );
      }
    }),
  ));
