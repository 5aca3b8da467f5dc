/** The name of the meta element in which a served page finds its plug-ins. */
export const PLUGINS_META = "attestlab-plugins";
