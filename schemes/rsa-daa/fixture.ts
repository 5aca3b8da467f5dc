// The primes of the issuer's key in runs and benchmarks. They are public knowledge, so anyone can forge
// credentials under that key. Nothing in attestlab/rsa-daa uses them.
import { fromHex } from "../../common/bytes.js";

/** P and Q are safe primes of 1024 bits. */
const P =
  "f96472d79bbceca8b91ee5c2412d203ec17ab42aa26db3e16c9cb56b9da853828302ba0b2fe0a1f9ca76c00673efc555052eb189" +
  "c4ef02638d2165ffa73f8a838a5e7a73b5adfd458566c5257e2bc1d05f59d120aee403a2cb471abd782dc75819c8fdf72a776d03" +
  "4968e5d4c3b412a808c68b5d983197b0310a8faf4920d93b";
const Q =
  "cad2f06ba66a185e2c0035b01e2d83fec8e4076452915b3f3271215f7d388f8a162511567f20ebf1177faab964430397c54bb2e6" +
  "49fa4dd837ddfeb1d53ba96ab27ceb45f49ec9948488ee5288af349ef85a1d56159dc527bed32f77827525f522711466aa2bb508" +
  "b603d34a08d42686aff8e39aab30aef60e8a1ed3869deb73";

/** A safe prime of 208 bits, and a prime of 1632 bits that is 1 above a multiple of it. */
const RHO = "ff620c8476e4817d7a0e8f4bc5a0034e5fceae37942732ac0c9f";
const GAMMA =
  "adbbff94f76b70654153d1c422dd29668a364defd86ce2408d8b157e3efca6d412f2c3ec2a223b72342776474435d74444a6504c" +
  "72032b729309900c4fb06250044d6640bd9bc346fba29fffeb8334aa04678dceb55ee8a6b73d43e21f0454980463e632ab0ea455" +
  "83d3b29b6ef2e839a51cda358495550b63408787e90506d9ae8973dbc056c536d8495b9f620d9935f39c30b8e9dfac69f875ba64" +
  "6bbf13d261ea85897b63d391a620e26c1c6719eae436a4bbec3f0b1a10631b9348605b09c09c2614e4d39a9185dca8bd";

export const FIXTURE_PRIMES = fromHex(P + Q + GAMMA + RHO);
