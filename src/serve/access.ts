/** Who may use the server: whoever has its token, and without one, programs on this machine but no web page. */
import { createHash, timingSafeEqual } from "node:crypto";
import { isIP } from "node:net";
import { hostname } from "node:os";
import type { Context, MiddlewareHandler } from "hono";
import { quote } from "../errors.js";
import { Refusal } from "./refusal.js";

/** Names that no site can own: those without a dot, and those under a reserved domain. */
const PRIVATE_NAME = /^[^.]+$|(?:^|\.)(?:localhost|internal)\.?$/;

function hasToken({ req }: Context, token: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  // OpenRLHF sends no headers, so the token may be in the address.
  const given = req.header("authorization")?.replace(/^Bearer +/i, "") ?? req.query("token") ?? "";
  return timingSafeEqual(digest(given), digest(token));
}

/**
 * The server has no pages, so any origin is a foreign one. A browser leaves `Origin` out of a plain GET, but
 * says who asked for it. Hono's `csrf` will not do: it refuses curl, and trusts an origin that matches `Host`.
 */
function isFromPage({ req }: Context): boolean {
  return req.header("origin") !== undefined || (req.header("sec-fetch-site") ?? "none") !== "none";
}

/** A site can point its own name at 127.0.0.1, and its requests then carry that name. */
function checkHost({ req }: Context): void {
  const name = new URL(req.url).hostname;
  if (isIP(name.replace(/^\[|\]$/g, "")) || PRIVATE_NAME.test(name) || name === hostname().toLowerCase())
    return;
  throw new Refusal(
    "forbidden",
    `a server without a token does not answer to the name ${quote(name)}; use 127.0.0.1, or set FINESTEP_TOKEN`,
  );
}

export function guardAccess(token: string | undefined): MiddlewareHandler {
  return (context, next) => {
    if (token !== undefined && hasToken(context, token)) return next();
    if (isFromPage(context))
      throw new Refusal("forbidden", "a request from a web page needs the server's token");
    if (token === undefined) checkHost(context);
    // A cluster's probes have no token, and may know the server by any name.
    else if (context.req.path !== "/health")
      throw new Refusal("unauthorized", "the token is missing or wrong");
    return next();
  };
}
