// The service's neighbours: a shop, and an OpenID provider.

const { generateKeyPairSync } = require("node:crypto");
const { once } = require("node:events");
const { createServer } = require("node:http");
const { text } = require("node:stream/consumers");
const { Provider } = require("oidc-provider");

const { COUNTERSIGN_URL, ISSUER, SHOP } = process.env;
const SECRET = "a secret, with punctuation: +/%";

async function listen(url, handler) {
  const server = createServer(handler).listen(new URL(url).port, "127.0.0.1").unref();
  await once(server, "listening");
}

/** Gives the list of the writes that reach the shop. It hangs up on those for the order `LOST`. */
async function startShop() {
  const writes = [];
  await listen(SHOP, (request, response) => {
    if (request.method === "POST") {
      writes.push(request.url);
      if (request.url.includes("LOST")) return request.socket.destroy();
    }
    const customer = { "A-17": "Ana Silva", "B-42": "Jonas Weber" }[request.url.split("/")[2]] ?? "Mei Tanaka";
    const answer = request.method === "GET" ? { customer, total: 1240 } : { refund: "R-2041", state: "paid" };
    response.setHeader("content-type", "application/json").end(JSON.stringify(answer));
  });
  return writes;
}

function signingKey() {
  return generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey;
}

/** Anyone may sign in, as an operator and auditor of `acme`. The client `probe` gets access tokens. */
async function startProvider() {
  const claims = { org_id: "acme", roles: ["operator", "auditor"] };
  const provider = new Provider(ISSUER, {
    jwks: { keys: [signingKey().export({ format: "jwk" })] },
    cookies: { keys: [SECRET] },
    clients: [
      { client_id: "inbox", client_secret: SECRET, redirect_uris: [`${COUNTERSIGN_URL}/ui/callback`] },
      { client_id: "probe", client_secret: "probe", grant_types: ["client_credentials"], response_types: [] },
    ],
    pkce: { required: () => true },
    claims: { openid: ["sub", "org_id", "roles"] },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...claims }) }),
    extraTokenClaims: () => claims,
    ttl: {
      ClientCredentials: (_, token) => token.resourceServer.accessTokenTTL,
      ...Object.fromEntries(["AccessToken", "Grant", "IdToken", "Interaction", "Session"].map((kind) => [kind, 600])),
    },
    features: {
      devInteractions: { enabled: false },
      clientCredentials: { enabled: true },
      resourceIndicators: {
        getResourceServerInfo: (_, resource) => {
          const [, audience, seconds] = resource.split(":");
          return { scope: "", audience, accessTokenTTL: Number(seconds), accessTokenFormat: "jwt" };
        },
      },
    },
  });

  const protocol = provider.callback();
  await listen(ISSUER, async (request, response) => {
    if (!request.url.startsWith("/interaction/")) return protocol(request, response);
    if (request.method === "GET") {
      const form = '<form method="post"><label>Name <input name="name"></label><button>Continue</button></form>';
      return response.setHeader("content-type", "text/html").end(`<link rel="icon" href="data:,">${form}`);
    }
    const accountId = new URLSearchParams(await text(request)).get("name");
    const grant = new provider.Grant({ accountId, clientId: "inbox" });
    grant.addOIDCScope("openid");
    await provider.interactionFinished(request, response, { login: { accountId }, consent: { grantId: await grant.save() } });
  });
}

/** An access token from the provider's token endpoint. */
async function accessToken(audience, seconds) {
  const response = await fetch(`${ISSUER}/token`, {
    method: "POST",
    headers: { authorization: `Basic ${btoa("probe:probe")}` },
    body: new URLSearchParams({ grant_type: "client_credentials", resource: `urn:${audience}:${seconds}` }),
  });
  return (await response.json()).access_token;
}

module.exports = { accessToken, signingKey, startProvider, startShop };
