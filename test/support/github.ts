import { once } from "node:events";
import http from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/**
 * A stand-in for the issues API of the repository `team/app`, on loopback. As GitHub documents it, a list holds pull
 * requests too, shows open issues unless asked, and comes 30 to a page, or at most 100, with a `link` header.
 */
export async function startGitHub() {
  const github = {
    issues: [],
    labels: [],
    writes: 0,
    /** Answers a request in the API's place, with `[status, body, headers]`. `carryOut` does what the API would. */
    interfere: (_request, _carryOut) => undefined,
    env: { GITHUB_API_URL: "", GITHUB_REPOSITORY: "team/app", GITHUB_TOKEN: "dummy" },
  };

  function listIssues(url) {
    const { state = "open", labels, per_page = 30, page = 1 } = Object.fromEntries(url.searchParams);
    const size = Math.min(Number(per_page), 100);
    const fitting = github.issues.filter(
      (issue) => [issue.state, "all"].includes(state) && (!labels || issue.labels.some(({ name }) => name === labels)),
    );
    const link = (number, rel) => {
      url.searchParams.set("page", number);
      return `<${url}>; rel="${rel}"`;
    };
    const links = [page > 1 && link(page - 1, "prev"), page * size < fitting.length && link(Number(page) + 1, "next")];
    return [200, fitting.slice((page - 1) * size, page * size), { link: links.filter(Boolean).join(", ") }];
  }

  function answer({ method, url, body, headers }) {
    if (headers.authorization !== "Bearer dummy") return [401, { message: "Bad credentials" }];
    const route = `${method} ${url.pathname.replace("/repos/team/app", "")}`;
    if (route === "GET /issues") return listIssues(url);
    github.writes++;
    const invalid = (code) => [422, { message: "Validation Failed", errors: [{ code }] }];
    if (route === "POST /labels") {
      if (github.labels.includes(body.name)) return invalid("already_exists");
      github.labels.push(body.name);
      return [201, body];
    }
    if (route === "POST /issues") {
      if (!body.title?.trim() || [...body.title].length > 256) return invalid("invalid");
      const labels = body.labels.map((name) => ({ name }));
      github.issues.push({ ...body, labels, number: github.issues.length + 1, state: "open" });
      return [201, github.issues.at(-1)];
    }
    const issue = github.issues.find(({ number }) => route === `PATCH /issues/${number}`);
    return issue ? [200, Object.assign(issue, body)] : [404, { message: "Not Found" }];
  }

  const server = http.createServer(async (incoming, response) => {
    const { method, headers } = incoming;
    const url = new URL(incoming.url, github.env.GITHUB_API_URL);
    const request = { method, headers, url, body: JSON.parse((await text(incoming)) || "null") };
    const [status, body, more] = github.interfere(request, () => answer(request)) ?? answer(request);
    response.writeHead(status, { "content-type": "application/json", ...more }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  github.env.GITHUB_API_URL = `http://127.0.0.1:${server.address().port}`;
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return github;
}
