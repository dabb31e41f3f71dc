// An orbit view of a GLB. It draws only when something has changed, so an idle page costs nothing.
import { GLTFLoader, OrbitControls, THREE } from "nicegui-scene";

const FROM_THE_FRONT = new THREE.Vector3(0.62, 0.46, 1).normalize();
const FROM_ABOVE = new THREE.Vector3(0.18, 1.5, 0.8).normalize();
const TO_THE_SUN = new THREE.Vector3(-0.55, 0.85, 0.8).normalize();
const MARGIN = 1.07;
const UP = new THREE.Vector3(0, 1, 0);
const TURNS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": 0.85, "=": 0.85, "-": 1 / 0.85 };

// A few thousand of its vertices. The bounding box is mostly sky, and would frame it too loosely.
function outline(model) {
  const points = [];
  model.traverse(({ geometry }) => {
    const all = geometry?.attributes.position;
    for (let index = 0; index < all?.count; index += Math.ceil(all.count / 8000)) {
      points.push(new THREE.Vector3().fromBufferAttribute(all, index));
    }
  });
  return points;
}

function floorCorners([low, high]) {
  return [low[0] - 2, high[0] + 3].flatMap((x) =>
    [low[2] - 2, high[2] + 3].map((z) => new THREE.Vector3(x, low[1] + 1, z)),
  );
}

function discard(model) {
  model?.removeFromParent();
  model?.traverse(({ geometry, material }) => {
    geometry?.dispose();
    material?.map?.dispose();
    material?.dispose();
  });
}

export default {
  template: `
    <div class="viewer" role="img" tabindex="0" :aria-label="label" :data-loaded="loaded"
         @keydown="press" @dblclick="frame">
      <canvas ref="canvas" :class="{ stale: loaded !== src }"></canvas>
      <p v-if="trouble" class="viewer-note">{{ trouble }}</p>
      <p v-else-if="src && loaded !== src" class="viewer-note"><span class="spinner"></span>Loading the model</p>
    </div>`,
  props: { src: String, label: String, rooms: Array },
  data: () => ({ loaded: null, trouble: "" }),
  watch: { src: "load" },

  mounted() {
    try {
      this.renderer = new THREE.WebGLRenderer({ canvas: this.$refs.canvas, antialias: true, alpha: true });
    } catch {
      this.trouble = "This browser has no WebGL, so there is no 3D view. Everything else works.";
      return;
    }
    this.renderer.setPixelRatio(THREE.MathUtils.clamp(devicePixelRatio, 1.5, 2));
    Object.assign(this.renderer.shadowMap, { enabled: true, autoUpdate: false });
    this.sun = new THREE.DirectionalLight(0xfff3e0, 2.3);
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.set(2048, 2048);
    this.sun.shadow.normalBias = 0.06;
    const fill = new THREE.DirectionalLight(0xe6eeff, 0.55);
    fill.position.set(1, 0.3, -0.4);
    this.scene = new THREE.Scene();
    this.scene.add(this.sun, this.sun.target, fill, new THREE.HemisphereLight(0xffffff, 0xb9ab98, 2.1));
    this.camera = new THREE.PerspectiveCamera(28);
    this.controls = new OrbitControls(this.camera, this.$refs.canvas);
    this.controls.maxPolarAngle = Math.PI * 0.52;
    this.controls.addEventListener("change", this.draw);
    this.controls.addEventListener("start", () => (this.moved = true));
    this.$refs.canvas.addEventListener("webglcontextrestored", () => this.model && this.light());
    this.observer = new ResizeObserver(this.resize);
    this.observer.observe(this.$el);
    this.load();
  },

  beforeUnmount() {
    this.observer?.disconnect();
    discard(this.model);
    this.renderer?.dispose();
  },

  methods: {
    async load() {
      const { src } = this;
      if (!src || !this.renderer) return;
      this.trouble = "";
      try {
        const response = await fetch(src);
        if (!response.ok) throw new Error(await response.text());
        const { scene } = await new GLTFLoader().parseAsync(await response.arrayBuffer(), "");
        if (src === this.src) this.show(scene);
      } catch (error) {
        if (src === this.src) this.trouble = `The model could not be shown. ${error.message}`;
      }
    },

    show(model) {
      model.traverse((part) => {
        part.receiveShadow = true;
        part.castShadow = !part.material?.transparent;
      });
      discard(this.model);
      this.scene.add((this.model = model));
      this.box = new THREE.Box3().setFromObject(model);
      // Another level of the same build keeps the view that the user chose.
      const sameBuild = this.loaded?.split("?")[0] === this.src.split("?")[0];
      if (!(sameBuild && this.moved)) this.frame();
      this.light();
      this.loaded = this.src;
    },

    light() {
      const { center, radius } = this.box.getBoundingSphere(new THREE.Sphere());
      this.sun.target.position.copy(center);
      this.sun.position.copy(center).addScaledVector(TO_THE_SUN, 2 * radius);
      const reach = { left: -radius, right: radius, top: radius, bottom: -radius, near: radius, far: 3 * radius };
      Object.assign(this.sun.shadow.camera, reach).updateProjectionMatrix();
      this.renderer.shadowMap.needsUpdate = true;
      this.draw();
    },

    // Stand as near as still shows all of the build, or of the level's rooms.
    frame() {
      if (!this.box) return;
      const back = this.rooms ? FROM_ABOVE : FROM_THE_FRONT;
      const right = UP.clone().cross(back).normalize();
      const up = back.clone().cross(right);
      const center = this.box.getCenter(new THREE.Vector3());
      const points = this.rooms?.length ? this.rooms.flatMap(floorCorners) : outline(this.model);
      for (const axis of [right, up]) {
        const along = points.map((point) => point.dot(axis));
        center.addScaledVector(axis, (Math.min(...along) + Math.max(...along)) / 2 - center.dot(axis));
      }
      const slope = Math.tan(THREE.MathUtils.degToRad(this.camera.fov / 2));
      const needed = (point) => {
        const at = point.sub(center);
        return at.dot(back) + Math.max(Math.abs(at.dot(right)) / this.camera.aspect, Math.abs(at.dot(up))) / slope;
      };
      const distance = MARGIN * Math.max(...points.map(needed));
      Object.assign(this.camera, { near: distance / 100, far: distance * 6 }).updateProjectionMatrix();
      this.camera.position.copy(center).addScaledVector(back, distance);
      this.controls.target.copy(center);
      this.controls.maxDistance = distance * 3;
      this.controls.update();
      this.moved = false;
    },

    resize() {
      const { clientWidth: width, clientHeight: height } = this.$el;
      if (!width || !height) return;
      this.renderer.setSize(width, height, false);
      this.camera.aspect = width / height;
      this.camera.updateProjectionMatrix();
      if (!this.moved) this.frame();
      this.draw();
    },

    press(event) {
      if (!this.box || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "Home") this.frame();
      else if (event.key in TURNS || event.key in ZOOMS) this.orbit(TURNS[event.key], ZOOMS[event.key]);
      else return;
      event.preventDefault();
    },

    orbit([round, down] = [0, 0], zoom = 1) {
      const { position } = this.camera;
      const at = new THREE.Spherical().setFromVector3(position.sub(this.controls.target));
      at.set(at.radius * zoom, at.phi + down * 0.1, at.theta + round * 0.2).makeSafe();
      position.setFromSpherical(at).add(this.controls.target);
      this.moved = true;
      this.controls.update();
    },

    draw() {
      this.waiting ||= requestAnimationFrame(() => {
        this.waiting = 0;
        this.renderer.render(this.scene, this.camera);
      });
    },
  },
};
